#include <box.glsl>

void main() {
    Decal decal = box_decal();
    Projection at = box_projection(decal);
    DecalSample texel = sample_decal(decal, at);
    discard_if_empty(at, texel);
    out_scene_color = decal_overlay(texel, shade_sun_only(decal_surface(texel), at.position, vec3(0.0)));
}
