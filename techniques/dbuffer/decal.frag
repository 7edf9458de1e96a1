#include "shaders/common.glsl"
#include "shaders/attachments.glsl"
#include "shaders/box.glsl"

#ifdef SHARED_LOCATIONS
layout(location = 5) out vec4 out_base;
layout(location = 6) out vec4 out_normal;
layout(location = 7) out vec4 out_material;
#else
layout(location = 0) out vec4 out_base;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out vec4 out_material;
#endif

// What a decal does not change gets an alpha of 0, so that all kinds share one blend state.
void main() {
    DecalData decal = box_decal();
    vec3 point;
    Mark mark = box_mark(decal, point);
    out_base = mark_color(decal, mark);
    // GL compiles without knowing the targets, and would work out those that are absent.
    if (HAS(FEATURE_DECAL_NORMALS))
        out_normal = vec4(mark.normal * 0.5 + 127.0 / 255.0, 1.0) * (mark.alpha * decal.normal_map.w);
    if (HAS(FEATURE_DECAL_MATERIAL))
        out_material = vec4(decal.material.xyz, 1.0) * (mark.alpha * decal.material.w);
}
