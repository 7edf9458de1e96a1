// The prepass of opaque objects fetches positions and nothing else.

#define TRANSFORM_LOCATION 5
#define SKIN_LOCATION 8
#include <instance.glsl>

layout(location = 0) in vec3 position;

invariant gl_Position;

void main() {
    gl_Position = clip_from_relative(relative_position(position));
}
