// The attributes are a MeshVertex.
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 remainder;
layout(location = 2) in vec4 normal;
layout(location = 3) in vec4 plane;
layout(location = 4) in vec4 uvs;

layout(location = 0) out vec4 v_position; // w: the receiver's alpha
layout(location = 1) out vec3 v_normal;
layout(location = 2) out vec4 v_uvs;
layout(location = 3) flat out vec4 v_plane; // w: the decal's index
layout(location = 4) flat out vec2 v_flags;

#ifdef STUCK
// The rest of a StuckMeshVertex.
layout(location = 5) in vec3 start_position;
layout(location = 6) in vec3 start_normal;
layout(location = 7) in vec3 turned_x;
layout(location = 8) in vec3 turned_y;
layout(location = 9) in vec3 u_gradient;
layout(location = 10) in vec3 v_gradient;
layout(location = 6) out vec3 v_start_position;
layout(location = 7) out vec3 v_start_normal;
layout(location = 8) out vec3 v_turned_x;
layout(location = 9) out vec3 v_turned_y;
layout(location = 10) flat out vec3 v_u_gradient;
layout(location = 11) flat out vec3 v_v_gradient;
#define OBJECT_FLAGS_LOCATION 13
#else
#define OBJECT_FLAGS_LOCATION 7
#endif

#ifdef BLENDED
layout(location = OBJECT_FLAGS_LOCATION) in vec4 object_flags;
layout(location = 5) flat out float v_opacity;
#endif

// Covers the rounding of depth in floats.
const float RELATIVE_BIAS = 1.0 / 1048576.0;

// The bias comes from the whole triangle's slope: a driver's would come from each clipped sliver's.
void main() {
    precise vec3 relative = (position.xyz - frame.eye.xyz) + remainder.xyz;
    bool perspective = frame.forward.w != 0.0;
    // In perspective, this is the eye's distance from the triangle's plane.
    float facing = max(abs(dot(plane.xyz, perspective ? relative : frame.forward.xyz)), 1e-20);
    float tilt = abs(dot(plane.xyz, frame.right.xyz)) + abs(dot(plane.xyz, frame.down.xyz));
    float depth_slope = tilt * frame.range.z * (perspective ? frame.range.y : 1.0) / facing;
    // Corners far from the eye carry their rounding to the whole plane.
    float extent = length(relative) + position.w;
    float rounding = RELATIVE_BIAS * (1.0 + extent * (perspective ? 1.0 / facing : frame.range.z));
    gl_Position = clip_from_relative(relative);
    gl_Position.z += depth_slope * frame.range.w * gl_Position.w + rounding * (perspective ? gl_Position.z + frame.range.z * gl_Position.w : 1.0);
    v_position = vec4(relative, normal.w);
    v_normal = normal.xyz;
    v_uvs = uvs;
    v_plane = vec4(plane.xyz, remainder.w);
    v_flags = plane.w >= 2.0 ? vec2(1.0, plane.w - 2.0) : vec2(0.0, plane.w);
#ifdef STUCK
    v_start_position = start_position;
    v_start_normal = start_normal;
    v_turned_x = turned_x;
    v_turned_y = turned_y;
    v_u_gradient = u_gradient;
    v_v_gradient = v_gradient;
#endif
#ifdef BLENDED
    v_opacity = object_flags.w;
#endif
}
