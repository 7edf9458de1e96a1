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
}
