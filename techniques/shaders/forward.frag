#include <object.glsl>

void main() {
    Surface surface = object_surface();
    alpha_test();
    out_scene_color = vec4(shade_object(surface), 1.0);
    write_layers();
}
