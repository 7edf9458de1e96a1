layout(location = 0) in vec4 point;
layout(location = 1) in vec4 normal;
layout(location = 2) in vec4 plane;
layout(location = 3) in vec4 uvs;
layout(location = 4) in vec4 flags;

layout(location = 0) out vec4 v_position; // w: the receiver's alpha
layout(location = 1) out vec3 v_normal;
layout(location = 2) out vec4 v_uvs;
layout(location = 3) flat out vec4 v_plane; // w: the decal's index
layout(location = 4) flat out vec2 v_flags;

// The bias comes from the whole triangle's slope: a driver's would come from each clipped sliver's.
void main() {
    gl_Position = clip_from_relative(point.xyz);
    gl_Position.z += point.w * gl_Position.w + plane.w * mix(1.0, gl_Position.z + frame.range.z * gl_Position.w, frame.forward.w);
    v_position = vec4(point.xyz, flags.z);
    v_normal = normal.xyz;
    v_uvs = uvs;
    v_plane = vec4(plane.xyz, normal.w);
    v_flags = flags.xy;
}
