#include "apply.glsl"

void main() {
    out_scene_color = vec4(shade_object(surface_with_decals()), 1.0);
}
