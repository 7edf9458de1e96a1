#include <decal_lists.glsl>

void main() {
    out_scene_color = object_output(shade_with_list(tile_list(), true));
}
