// For passes that draw decal meshes: pieces of receivers' triangles, already clipped to their decal's box.
#include <decal.glsl>

layout(location = 0) in vec4 v_position; // w: the receiver's alpha
layout(location = 1) in vec3 v_normal;
layout(location = 2) in vec4 v_uvs;
layout(location = 3) flat in vec4 v_plane; // w: the decal's index
layout(location = 4) flat in vec2 v_flags; // lightmapped, alpha cutoff

layout(BINDING(1, BINDING_COLOR_MAP)) uniform sampler2D color_map;

Decal mesh_decal() {
    return decals[uint(v_plane.w)];
}

// Gradients come from the triangle's plane, since clipping leaves slivers whose derivatives are noise.
Projection mesh_projection(Decal decal) {
    Projection at = project(decal, v_position.xyz, normalize(v_normal), step_on_plane(v_position.xyz, v_plane.xyz, frame.right.xyz),
                            step_on_plane(v_position.xyz, v_plane.xyz, frame.down.xyz));
    at.covered = !(HAS(FEATURE_MASKED) && v_position.w * texture(color_map, v_uvs.xy).a < v_flags.y);
    return at;
}

vec3 mesh_indirect_light(Surface surface) {
    return indirect_light(v_flags.x != 0.0, v_uvs.zw, v_position.xyz, surface.normal);
}
