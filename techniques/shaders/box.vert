// One instance a decal; the index names a corner of its box. The attributes are a BoxInstance.
layout(location = 0) in vec4 box_x;
layout(location = 1) in vec4 box_y;
layout(location = 2) in vec4 box_z;
layout(location = 3) in uvec4 weight;
layout(location = 4) in uvec4 look;
layout(location = 5) in vec4 size;
layout(location = 6) in uvec4 shares;
layout(location = 7) in vec4 emissive;
layout(location = 8) in vec4 hull_min;
layout(location = 9) in vec4 hull_max;

layout(location = 0) flat out vec4 v_box_x;
layout(location = 1) flat out vec4 v_box_y;
layout(location = 2) flat out vec4 v_box_z;
layout(location = 3) flat out uvec4 v_weight;
layout(location = 4) flat out uvec4 v_look;
layout(location = 5) flat out vec4 v_size;
layout(location = 6) flat out uvec3 v_shares;
layout(location = 7) flat out vec3 v_emissive;
#ifdef PARENTS
layout(location = 8) flat out uint v_parent;
#endif

void main() {
    bvec3 high = notEqual((ivec3(VERTEX_INDEX) >> ivec3(0, 1, 2)) & 1, ivec3(0));
    bool crosses_plane = hull_min.w != 0.0;
    // A mirrored box would turn inside out. Front faces that the near plane cuts give way to the back ones.
    if ((dot(cross(box_x.xyz, box_y.xyz), box_z.xyz) < 0.0) != (HAS(FEATURE_FRONT_FACES) && crosses_plane))
        high.x = !high.x;
    vec3 along = (mix(hull_min.xyz, hull_max.xyz, high) - vec3(box_x.w, box_y.w, box_z.w)) * size.xyz * size.xyz;
    gl_Position = clip_from_relative(box_x.xyz * along.x + box_y.xyz * along.y + box_z.xyz * along.z);
    // Such a box is drawn on the plane that it crosses, where it passes every depth test.
    if (crosses_plane && !HAS(FEATURE_STENCIL_MARK))
        gl_Position.z = HAS(FEATURE_FRONT_FACES) ? gl_Position.w : 0.0;
    v_box_x = box_x;
    v_box_y = box_y;
    v_box_z = box_z;
    v_weight = weight;
    v_look = look;
    v_size = size;
    v_shares = shares.xyz;
    v_emissive = emissive.rgb;
#ifdef PARENTS
    v_parent = shares.w;
#endif
}
