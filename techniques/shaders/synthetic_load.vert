// A triangle over a share of the screen, from its top left corner.

void main() {
    float side = 2.0 * sqrt(2.0 * frame.synthetic_load.x);
    gl_Position = vec4(VERTEX_INDEX == 2 ? side - 1.0 : -1.0, VERTEX_INDEX == 1 ? side - 1.0 : -1.0, 0.0, 1.0);
}
