#include <decal_lists.glsl>

void main() {
    uvec2 tile = uvec2(gl_FragCoord.xy) / uint(CLUSTER_PIXELS);
    float slice = log2(max(view_depth(object_position()), 1e-20)) * frame.clusters.y + frame.clusters.z;
    out_scene_color = vec4(shade_with_list((tile.y * uint(frame.clusters.x) + tile.x) * uint(CLUSTER_SLICES) +
                                           uint(clamp(slice, 0.0, float(CLUSTER_SLICES - 1)))), 1.0);
}
