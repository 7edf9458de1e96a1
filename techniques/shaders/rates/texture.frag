// TEXTURE_FETCHES (harness/measure/rates.c) bilinear fetches a pixel, all in the cache.
#include <decal.glsl>

void main() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 32; i++)
        sum += texture(decal_colors, vec3(gl_FragCoord.xy / frame.size.xy * 0.25 + float(i) * 0.02, 1.0));
    out_scene_color = sum / 32.0;
}
