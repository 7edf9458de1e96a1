// Real work that changes no pixel, for the timer audit and for `--inject slow`.

void main() {
    vec4 value = fract(gl_FragCoord.xyxy * vec4(0.011, 0.013, 0.017, 0.019));
    for (int i = 0; i < int(frame.synthetic_load.y); i++)
        value = fract(value * value.yzwx + value.wxyz);
    // The compiler cannot know that this factor is zero.
    out_scene_color = value * frame.synthetic_load.z;
}
