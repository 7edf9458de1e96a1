// An object's transform, for a vertex shader. Without INSTANCED, the mesh is in world space already.

#ifdef INSTANCED
layout(location = TRANSFORM_LOCATION) in mat3x4 transform; // it takes three locations

#ifdef SKINNED
layout(location = SKIN_LOCATION) in mat4 skin; // a SkinRecord
layout(std140, BINDING(3, BINDING_JOINTS)) uniform JointBlock {
    mat3x4 joints[JOINT_CAPACITY];
};

// Linear blend skinning. The attributes outside `skin` hold the mesh as it stood at time 0.
mat3x4 blended_joints() {
    uvec2 pairs = uvec2(skin[3].xy);
    precise mat3x4 blended = joints[pairs.x & 255u] * skin[0].w + joints[pairs.x >> 8] * skin[1].w +
                             joints[pairs.y & 255u] * skin[2].w + joints[pairs.y >> 8] * skin[3].w;
    return blended;
}
#define world_from_mesh blended_joints()
#define IN_MESH(given, column) skin[column].xyz
#else
#define world_from_mesh transform
#define IN_MESH(given, column) given
#endif

#define axis_x axes[0]
#define axis_y axes[1]
#define axis_z axes[2]

// It rounds as the CPU does, so that decal meshes lie on their receivers far from the origin too.
vec3 relative_position(vec3 position) {
    precise mat3x4 axes = world_from_mesh;
    vec3 p = IN_MESH(position, 0);
    precise vec3 world = axis_x.xyz * p.x + axis_y.xyz * p.y + axis_z.xyz * p.z + vec3(axis_x.w, axis_y.w, axis_z.w);
    precise vec3 relative = world - frame.eye.xyz;
    return relative;
}

// By the cofactor matrix, which keeps it across a surface that is scaled unevenly.
vec3 world_normal(vec3 n) {
    mat3x4 axes = world_from_mesh;
    mat3 cofactors = mat3(cross(axis_y.xyz, axis_z.xyz), cross(axis_z.xyz, axis_x.xyz), cross(axis_x.xyz, axis_y.xyz));
#ifdef SKINNED
    cofactors *= dot(cofactors[0], axis_x.xyz) < 0.0 ? -1.0 : 1.0; // joints may mirror
#endif
    return normalize(cofactors * IN_MESH(n, 1));
}

vec3 world_tangent(vec3 t) {
    mat3x4 axes = world_from_mesh;
    return normalize(mat3(axis_x.xyz, axis_y.xyz, axis_z.xyz) * IN_MESH(t, 2));
}
#else
#define relative_position(p) (p - frame.eye.xyz)
#define world_normal(n) n
#define world_tangent(t) t
#endif
