#include <box.glsl>
#include <encoding.glsl>

// What a decal does not change gets an alpha of 0, so that only stains need another blend state.
void main() {
    Decal decal = box_decal();
    Projection at = box_projection(decal);
    DecalSample texel = sample_decal(decal, at);
    discard_if_empty(at, texel);
    vec3 baked = HAS_BAKED_LIGHT ? probe_light(at.position, normalize(texel.normal)) * (1.0 - texel.material.x) : vec3(0.0);
    out_scene_color = texel.stains ? texel.color : texel.color * vec4(baked, 1.0);
    out_gbuffer_base = texel.color;
    out_gbuffer_material = vec4(texel.material, 1.0) * texel.material_alpha;
    out_gbuffer_normal = vec4(encode_normal(texel.normal), 1.0) * texel.normal_alpha;
}
