// For passes that draw decal meshes: pieces of receivers' triangles, already clipped to their decal's box.
#include <decal.glsl>

layout(location = 0) in vec4 v_position; // w: the receiver's alpha
layout(location = 1) in vec3 v_normal;
layout(location = 2) in vec4 v_uvs;
layout(location = 3) flat in vec4 v_plane; // w: the decal's index
layout(location = 4) flat in vec2 v_flags; // lightmapped, alpha cutoff

#ifdef BLENDED
layout(location = 5) flat in float v_opacity;
#endif

#ifdef STUCK
layout(location = 6) in vec3 v_start_position;
layout(location = 7) in vec3 v_start_normal;
layout(location = 8) in vec3 v_turned_x;
layout(location = 9) in vec3 v_turned_y;
layout(location = 10) flat in vec3 v_u_gradient;
layout(location = 11) flat in vec3 v_v_gradient;
#endif

layout(BINDING(1, BINDING_COLOR_MAP)) uniform sampler2D color_map;

Decal mesh_decal() {
    return decals[uint(v_plane.w)];
}

// Gradients come from the triangle's plane, since clipping leaves slivers whose derivatives are noise.
Projection mesh_projection(Decal decal) {
    vec3 along_x = step_on_plane(v_position.xyz, v_plane.xyz, frame.right.xyz);
    vec3 along_y = step_on_plane(v_position.xyz, v_plane.xyz, frame.down.xyz);
#ifdef STUCK
    Projection at = project(decal, v_start_position, normalize(v_start_normal), along_x, along_y);
    mat2x3 gradients = mat2x3(v_u_gradient, v_v_gradient);
    at.position = v_position.xyz;
    at.normal = normalize(v_normal);
    at.uv_gradients = vec4(along_x * gradients, along_y * gradients);
    stick_to_surface(v_turned_x, v_turned_y);
#else
    Projection at = project(decal, v_position.xyz, normalize(v_normal), along_x, along_y);
#endif
#ifdef BLENDED
    at.weight *= blended_share(v_opacity, v_position.w * texture(color_map, v_uvs.xy).a);
#endif
    at.covered = !(HAS(FEATURE_MASKED) && v_position.w * texture(color_map, v_uvs.xy).a < v_flags.y);
    return at;
}

vec3 mesh_indirect_light(Surface surface) {
    return indirect_light(v_flags.x != 0.0, v_uvs.zw, v_position.xyz, surface.normal);
}
