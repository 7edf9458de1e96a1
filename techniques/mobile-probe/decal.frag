#include <box.glsl>

void main() {
    Decal decal = box_decal();
    Projection at = box_projection(decal);
    DecalSample texel = sample_decal(decal, at);
    discard_if_empty(at, texel);
    Surface surface = decal_surface(texel);
    out_scene_color = decal_overlay(texel, shade_sun_only(surface, at.position, probe_light(at.position, surface.normal)));
}
