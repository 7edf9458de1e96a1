#include <mesh.glsl>

void main() {
    Decal decal = mesh_decal();
    Projection at = mesh_projection(decal);
    DecalSample texel = sample_decal(decal, at);
    discard_if_empty(at, texel);
    out_scene_color = decal_emission(texel);
}
