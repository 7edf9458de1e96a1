// For a pass that draws objects into the built-in G-buffer.
#include <encoding.glsl>
#include <object.glsl>

// Light that is the same everywhere waits for the lighting pass, where it meets the mixed material.
void write_gbuffer(Surface surface) {
    out_scene_color = vec4(with_emission(HAS_BAKED_LIGHT ? diffuse_color(surface) * object_indirect_light(surface) : vec3(0.0)), 1.0);
    out_gbuffer_material = vec4(surface.material, 1.0);
    out_gbuffer_base = vec4(surface.base_color, 1.0);
    out_gbuffer_normal = vec4(encode_normal(surface.normal), 1.0);
}
