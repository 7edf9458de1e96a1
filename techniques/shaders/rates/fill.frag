// One colour: the peak rate, with whatever compression the device has.
void main() {
#ifdef UNBLENDED
    // Hidden-surface removal (Mali, Apple, PowerVR) skips layers that a later opaque one covers. A layer whose
    // shader might discard covers nothing until it has been shaded. This one never does.
    if (frame.size.x < 0.0)
        discard;
#endif
    out_scene_color = vec4(0.3, 0.2, 0.1, 0.4);
}
