#include <box.glsl>

// What a decal does not change gets an alpha of 0, so that all kinds share one blend state.
void main() {
    Decal decal = box_decal();
    Projection at = box_projection(decal);
    DecalSample texel = sample_decal(decal, at);
    discard_if_empty(at, texel);
    out_dbuffer_a = texel.color;
    // Zero is level 127, as in the target's clear colour: 0.5 would be a tie between two levels.
    out_dbuffer_b = vec4(texel.normal * 0.5 + 127.0 / 255.0, 1.0) * texel.normal_alpha;
    out_dbuffer_c = vec4(texel.material, 1.0) * texel.material_alpha;
}
