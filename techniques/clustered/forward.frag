#include <decal_lists.glsl>

void main() {
    out_scene_color = vec4(shade_with_list(tile_list(), true), 1.0);
}
