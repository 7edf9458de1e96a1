#include <gbuffer.glsl>
#include "apply.glsl"

void main() {
    write_gbuffer(surface_with_decals());
}
