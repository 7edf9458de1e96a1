#include <gbuffer.glsl>

void main() {
    Surface surface = object_surface();
    alpha_test();
    write_gbuffer(surface);
    write_layers();
}
