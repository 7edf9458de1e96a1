#include <object.glsl>

void main() {
    Surface surface = object_surface();
    alpha_test();
    out_scene_color = object_output(shade_object(surface));
    write_layers();
}
