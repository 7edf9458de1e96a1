// The prepass of opaque objects, when boxes need their layers.

#define TRANSFORM_LOCATION 5
#define SKIN_LOCATION 8
#include <instance.glsl>

layout(location = 0) in vec3 position;
layout(location = 2) in vec4 material_params;

layout(location = 0) flat out float v_layers;

invariant gl_Position;

void main() {
    gl_Position = clip_from_relative(relative_position(position));
#ifdef PARENTS
    v_layers = material_params.w;
#else
    v_layers = material_params.w / 255.0;
#endif
}
