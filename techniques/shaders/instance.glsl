// An object's transform, for a vertex shader. Without INSTANCED, the mesh is in world space already.

#ifdef INSTANCED
layout(location = TRANSFORM_LOCATION) in mat3x4 transform; // it takes three locations
#define axis_x transform[0]
#define axis_y transform[1]
#define axis_z transform[2]

// It rounds as the CPU does, so that decal meshes lie on their receivers far from the origin too.
vec3 relative_position(vec3 p) {
    precise vec3 world = axis_x.xyz * p.x + axis_y.xyz * p.y + axis_z.xyz * p.z + vec3(axis_x.w, axis_y.w, axis_z.w);
    precise vec3 relative = world - frame.eye.xyz;
    return relative;
}

// By the cofactor matrix, which keeps it across a surface that is scaled unevenly.
vec3 world_normal(vec3 n) {
    return normalize(mat3(cross(axis_y.xyz, axis_z.xyz), cross(axis_z.xyz, axis_x.xyz), cross(axis_x.xyz, axis_y.xyz)) * n);
}

vec3 world_tangent(vec3 t) {
    return normalize(mat3(axis_x.xyz, axis_y.xyz, axis_z.xyz) * t);
}
#else
#define relative_position(p) (p - frame.eye.xyz)
#define world_normal(n) n
#define world_tangent(t) t
#endif
