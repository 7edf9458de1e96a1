// The prepass, where an object has holes.
#include <object.glsl>

void main() {
    alpha_test();
    write_layers();
}
