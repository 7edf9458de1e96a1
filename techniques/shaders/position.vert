// The prepass of opaque objects fetches positions and nothing else.

layout(location = 0) in vec3 position;

invariant gl_Position;

void main() {
    gl_Position = clip_from_relative(position - frame.eye.xyz);
}
