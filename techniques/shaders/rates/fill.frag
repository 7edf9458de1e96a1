// One colour: the peak rate, with whatever compression the device has.
void main() {
    out_scene_color = vec4(0.3, 0.2, 0.1, 0.4);
}
