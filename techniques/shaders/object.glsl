// An object's own surface, in its fragment shader.
#include "shaders/lighting.glsl"

layout(location = 0) PER_SAMPLE in vec3 v_point;
layout(location = 1) PER_SAMPLE in vec3 v_normal;
layout(location = 2) PER_SAMPLE in vec4 v_tangent;
layout(location = 3) PER_SAMPLE in vec4 v_uvs;
layout(location = 4) PER_SAMPLE in vec4 v_color;
layout(location = 5) flat in vec4 v_material; // w: layers
layout(location = 6) flat in vec4 v_flags;  // lightmapped, normal-mapped, index, alpha cutoff

layout(BINDING(1, BINDING_COLOR_MAP)) uniform sampler2D color_map;
layout(BINDING(1, BINDING_NORMAL_MAP)) uniform sampler2D normal_map;
layout(BINDING(1, BINDING_MATERIAL_MAP)) uniform sampler2D material_map;

float object_side() {
    return HAS(FEATURE_TWO_SIDED) && !gl_FrontFacing ? -1.0 : 1.0;
}

vec3 object_smooth_normal() {
    return normalize(v_normal) * object_side();
}

vec4 object_color() {
    return HAS(FEATURE_COLOR_MAPS) ? v_color * texture(color_map, v_uvs.xy) : v_color;
}

// Call it after every derivative is taken.
void discard_holes() {
    if (HAS(FEATURE_MASKED) && object_color().a < v_flags.w)
        discard;
}

Surface object_surface() {
    Surface surface = Surface(object_color().rgb, normalize(v_normal), v_material.xyz);
    if (HAS(FEATURE_NORMAL_MAPS)) {
        vec3 bump = texture(normal_map, v_uvs.xy).xyz * 2.0 - 1.0;
        vec3 bitangent = cross(surface.normal, v_tangent.xyz) * v_tangent.w;
        if (v_flags.y != 0.0)
            surface.normal = normalize(v_tangent.xyz * bump.x + bitangent * bump.y + surface.normal * bump.z);
    }
    if (HAS(FEATURE_MATERIAL_MAPS))
        surface.material.xz *= texture(material_map, v_uvs.xy).bg;
    surface.normal *= object_side();
    return surface;
}

// Normalises what decals made of the normal.
vec3 settled_normal(vec3 mixed, vec3 own) {
    return has_cancelled(mixed) ? own : normalize(mixed);
}

vec3 object_indirect(Surface surface) {
    return receiver_light(v_flags.x != 0.0, v_uvs.zw, v_point, surface.normal);
}

vec4 object_lit(Surface surface) {
    return vec4(lit(surface, v_point, object_indirect(surface), true), 1.0);
}
