#define TRANSFORM_LOCATION 9
#define SKIN_LOCATION 12
#include <instance.glsl>

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 uvs;
layout(location = 4) in vec4 color;
layout(location = 5) in vec4 material_color;
layout(location = 6) in vec4 material_params;
layout(location = 7) in vec4 flags;

layout(location = 0) PER_SAMPLE out vec3 v_position;
layout(location = 1) PER_SAMPLE out vec3 v_normal;
layout(location = 2) PER_SAMPLE out vec4 v_tangent;
layout(location = 3) PER_SAMPLE out vec4 v_uvs;
layout(location = 4) PER_SAMPLE out vec4 v_color;
layout(location = 5) flat out vec4 v_material;
layout(location = 6) flat out vec4 v_flags;

#ifdef INSTANCED
layout(location = 8) in vec4 emissive;
layout(location = 7) flat out vec4 v_emissive;
#endif

#ifdef BLENDED
layout(location = 8) flat out float v_opacity;
#endif

#ifdef STUCK
layout(location = 9) PER_SAMPLE out vec3 v_start_position;
layout(location = 10) PER_SAMPLE out vec3 v_start_normal;
layout(location = 11) PER_SAMPLE out vec3 v_turned_x;
layout(location = 12) PER_SAMPLE out vec3 v_turned_y;

mat3 vertex_frame(vec3 n, vec3 t) {
    return mat3(t, cross(n, t), n);
}
#endif

invariant gl_Position;

void main() {
    gl_Position = clip_from_relative(relative_position(position));
    v_position = relative_position(position);
    v_normal = world_normal(normal);
    v_tangent = vec4(world_tangent(tangent.xyz), tangent.w);
    v_uvs = uvs;
    v_color = color * vec4(material_color.rgb, 1.0);
    v_material = material_params;
    v_flags = vec4(flags.xyz, material_color.w);
#ifdef INSTANCED
    v_emissive = emissive;
#endif
#ifdef BLENDED
    v_opacity = flags.w;
#endif
#ifdef STUCK
    mat3 turn = vertex_frame(world_normal(normal), world_tangent(tangent.xyz)) * transpose(vertex_frame(normal, tangent.xyz));
    v_start_position = position - frame.eye.xyz;
    v_start_normal = normal;
    v_turned_x = turn[0];
    v_turned_y = turn[1];
#endif
}
