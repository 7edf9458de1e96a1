#include "shaders/gbuffer_targets.glsl"

void write_gbuffer(Surface surface) {
    out_light = vec4(HAS_BAKED_LIGHT ? diffuse_color(surface) * object_indirect(surface) : vec3(0.0), 1.0);
    out_material = vec4(surface.material, 1.0);
    out_base = vec4(surface.base, 1.0);
    out_normal = vec4(encode_normal(surface.normal), 1.0);
}
