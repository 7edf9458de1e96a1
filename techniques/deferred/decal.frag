#include "shaders/common.glsl"
#include "shaders/attachments.glsl"
#include "shaders/box.glsl"
#include "shaders/gbuffer_targets.glsl"

// What a decal does not change gets an alpha of 0, so that only stains need another blend state.
void main() {
    DecalData decal = box_decal();
    vec3 point;
    Mark mark = box_mark(decal, point);
    out_base = mark_color(decal, mark);
    vec3 indirect = HAS_BAKED_LIGHT ? probe_light(point, normalize(mark.normal)) * (1.0 - decal.material.x) : vec3(0.0);
    out_light = HAS(FEATURE_STAIN) ? out_base : out_base * vec4(indirect, 1.0);
    out_material = vec4(decal.material.xyz, 1.0) * (mark.alpha * decal.material.w);
    if (HAS(FEATURE_DECAL_NORMALS))
        out_normal = vec4(encode_normal(mark.normal), 1.0) * (mark.alpha * decal.normal_map.w);
}
