#include <decal_lists.glsl>

void main() {
    out_scene_color = object_output(shade_with_list(object_index(), false));
}
