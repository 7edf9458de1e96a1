// An object's own surface, for passes that draw objects.
#include <lighting.glsl>

layout(location = 0) PER_SAMPLE in vec3 v_position;
layout(location = 1) PER_SAMPLE in vec3 v_normal;
layout(location = 2) PER_SAMPLE in vec4 v_tangent;
layout(location = 3) PER_SAMPLE in vec4 v_uvs;
layout(location = 4) PER_SAMPLE in vec4 v_color;
layout(location = 5) flat in vec4 v_material; // w: layers
layout(location = 6) flat in vec4 v_flags;    // lightmapped, normal-mapped, index, alpha cutoff

layout(BINDING(1, BINDING_COLOR_MAP)) uniform sampler2D color_map;
layout(BINDING(1, BINDING_NORMAL_MAP)) uniform sampler2D normal_map;
layout(BINDING(1, BINDING_MATERIAL_MAP)) uniform sampler2D material_map;

#ifdef INSTANCED
layout(location = 7) flat in vec4 v_emissive; // w: 1 if its map is read at the second uv
layout(BINDING(1, BINDING_EMISSIVE_MAP)) uniform sampler2D emissive_map;
vec3 own_emission = vec3(0.0); // object_surface reads it, since a map cannot be read after a discard
#endif

#ifdef BLENDED
layout(location = 8) flat in float v_opacity;
float own_opacity = 1.0; // likewise
#endif

#ifdef STUCK
layout(location = 9) PER_SAMPLE in vec3 v_start_position;
layout(location = 10) PER_SAMPLE in vec3 v_start_normal;
layout(location = 11) PER_SAMPLE in vec3 v_turned_x;
layout(location = 12) PER_SAMPLE in vec3 v_turned_y;
#endif

// What goes to scene colour: in a blended pass, premultiplied by the object's opacity. Call object_surface first.
vec4 object_output(vec3 light) {
#ifdef BLENDED
    return vec4(light, 1.0) * own_opacity;
#else
    return vec4(light, 1.0);
#endif
}

// Adds the light that the object itself gives off. Call object_surface first.
vec3 with_emission(vec3 light) {
#ifdef INSTANCED
    return HAS(FEATURE_SHOW) ? light : light + own_emission;
#else
    return light;
#endif
}

float object_side() {
    return HAS(FEATURE_TWO_SIDED) && !gl_FrontFacing ? -1.0 : 1.0;
}

vec3 object_position() {
    return v_position;
}

// Without the normal map.
vec3 object_normal() {
    return normalize(v_normal) * object_side();
}

uint object_index() {
    return uint(v_flags.z);
}

// Above the low byte is its number as a parent.
uint object_layers() {
    return uint(v_material.w + 0.5);
}

bool object_is_lightmapped() {
    return v_flags.x != 0.0;
}

vec2 object_lightmap_uv() {
    return v_uvs.zw;
}

vec4 object_color() {
    return HAS(FEATURE_COLOR_MAPS) ? v_color * texture(color_map, v_uvs.xy) : v_color;
}

// Call it after every derivative is taken.
void alpha_test() {
    if (HAS(FEATURE_MASKED) && object_color().a < v_flags.w)
        discard;
}

// Leaves the object's layers for boxes to read, if the pass has that target.
void write_layers() {
#ifdef WRITES_LAYERS
    out_layers = encode_layers(v_material.w);
#endif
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
#ifdef INSTANCED
    own_emission = v_emissive.rgb;
    if (HAS(FEATURE_EMISSIVE_MAPS))
        own_emission *= texture(emissive_map, v_emissive.w != 0.0 ? v_uvs.zw : v_uvs.xy).rgb;
#endif
#ifdef BLENDED
    own_opacity = blended_share(v_opacity, object_color().a);
#endif
    surface.normal *= object_side();
    return surface;
}

vec3 object_indirect_light(Surface surface) {
    return indirect_light(object_is_lightmapped(), object_lightmap_uv(), v_position, surface.normal);
}

vec3 shade_object(Surface surface) {
    return with_emission(shade(surface, v_position, object_indirect_light(surface)));
}
