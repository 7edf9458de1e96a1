// Shows an attachment in the viewer. The pass defines which channels, as INSPECTED.
void main() {
#ifdef ALREADY_LINEAR
    out_scene_color = vec4(INSPECTED, 1.0);
#else
    // The picture is encoded as sRGB later, which gives the stored values back.
    out_scene_color = vec4(linear_from_srgb(INSPECTED), 1.0);
#endif
}
