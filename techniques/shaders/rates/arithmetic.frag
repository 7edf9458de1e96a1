// MULTIPLY_ADDS (harness/measure/rates.c) a pixel, in eight chains that do not wait for each other.
void main() {
    vec4 seed = gl_FragCoord.xyyx * vec4(1.1e-5, 1.3e-5, 1.7e-5, 1.9e-5);
    vec4 a = seed;
    vec4 b = seed.yzwx * 0.5;
    for (int i = 0; i < 32; i++) {
        a = a * a + seed; b = b * b + seed;
        a = a * a + seed; b = b * b + seed;
        a = a * a + seed; b = b * b + seed;
        a = a * a + seed; b = b * b + seed;
    }
    out_scene_color = a + b;
}
