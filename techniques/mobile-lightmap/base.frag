#include <object.glsl>
#include "uv.glsl"

void main() {
    Surface surface = object_surface();
    alpha_test();
    out_scene_color = vec4(shade_object(surface), 1.0);
    write_layers();
#ifdef WRITES_LIGHTMAP_UV
    out_lightmap_uv = object_is_lightmapped() ? uvec4(clamp(object_lightmap_uv().xyxy, 0.0, 1.0) * UV_LEVELS + 0.5) : uvec4(NO_LIGHTMAP);
#endif
}
