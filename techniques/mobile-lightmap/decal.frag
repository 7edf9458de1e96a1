#include <box.glsl>
#include "uv.glsl"

void main() {
    Decal decal = box_decal();
    Projection at = box_projection(decal);
    DecalSample texel = sample_decal(decal, at);
    discard_if_empty(at, texel);
    Surface surface = decal_surface(texel);
    uvec2 stored = uvec2(read_lightmap_uv().xy);
    vec3 indirect = indirect_light(stored.x != NO_LIGHTMAP, vec2(stored) / UV_LEVELS, at.position, surface.normal);
    out_scene_color = decal_overlay(texel, shade_sun_only(surface, at.position, indirect));
}
