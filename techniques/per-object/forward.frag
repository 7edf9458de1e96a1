#include <decal_lists.glsl>

void main() {
    out_scene_color = vec4(shade_with_list(object_index(), false), 1.0);
}
