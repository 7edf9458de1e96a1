// What one decal leaves at one point of a receiver, however it is drawn.
#include <lighting.glsl>

layout(BINDING(0, BINDING_DECAL_COLORS)) uniform sampler2DArray decal_colors;
layout(BINDING(0, BINDING_DECAL_NORMALS)) uniform sampler2DArray decal_normals;

// `--inject mip-bias` edits this line.
const float MIP_BIAS = 0.0;

#define Decal DecalData

// Where a receiver's point lies in a decal.
struct Projection {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 uv_gradients; // along the screen's x, then y
    float weight;      // opacity times the fades
    bool covered;      // it is in the box, and takes this decal
    bool implicit_gradients;
};

struct DecalSample {
    vec4 color;    // premultiplied; zero if the decal leaves the colour alone
    vec3 emission; // premultiplied
    float alpha;
    vec3 normal; // not normalised: its normal map's, else the receiver's
    float normal_alpha;
    vec3 material;
    float material_alpha;
    bool stains;
};

// From -0.5 to 0.5 inside the box.
vec3 decal_from_position(Decal decal, vec3 position) {
    vec4 p = vec4(position, 1.0);
    return vec3(dot(decal.box_x, p), dot(decal.box_y, p), dot(decal.box_z, p));
}

vec3 decal_size(Decal decal) {
    return decal.size.xyz;
}

// Its columns are the box's X, Y and Z, of unit length.
mat3 decal_axes(Decal decal) {
    return mat3(decal.box_x.xyz * decal.size.x, decal.box_y.xyz * decal.size.y, decal.box_z.xyz * decal.size.z);
}

bool is_in_box(vec3 local) {
    return max(abs(local.x), max(abs(local.y), abs(local.z))) <= 0.5;
}

bool shares_layer(Decal decal, uint receiver_layers) {
    return !HAS(FEATURE_LAYERS) || (uint(decal.fade.w) & receiver_layers) != 0u;
}

float decal_weight(Decal decal, vec3 local, vec3 normal) {
    float weight = decal.color.w * clamp((dot(normal, decal_axes(decal)[1]) - decal.fade.x) * decal.fade.y, 0.0, 1.0);
    if (HAS(FEATURE_DEPTH_FADE) && decal.fade.z > 0.0)
        weight *= clamp((0.5 - abs(local.y)) * decal.fade.z, 0.0, 1.0);
    return weight;
}

vec2 uv_step(Decal decal, vec3 along) {
    return vec2(dot(decal.box_x.xyz, along), dot(decal.box_z.xyz, along));
}

// `along_x` and `along_y` are the position's steps over one pixel.
Projection project(Decal decal, vec3 position, vec3 normal, vec3 along_x, vec3 along_y) {
    vec3 local = decal_from_position(decal, position);
    return Projection(position, normal, local.xz + 0.5, vec4(uv_step(decal, along_x), uv_step(decal, along_y)),
                      decal_weight(decal, local, normal), is_in_box(local), false);
}

vec4 sample_map(sampler2DArray maps, vec4 map, Projection at) {
    vec3 place = vec3(at.uv * map.xy, map.z);
    if (at.implicit_gradients)
        return MIP_BIAS != 0.0 ? texture(maps, place, MIP_BIAS) : texture(maps, place);
    // With no anisotropy, this is the level that textureGrad would take longer to find.
    vec4 texels = at.uv_gradients * (map.xy * vec2(textureSize(maps, 0).xy)).xyxy;
    return textureLod(maps, place, 0.5 * log2(max(max(dot(texels.xy, texels.xy), dot(texels.zw, texels.zw)), 1e-9)) + MIP_BIAS);
}

// Premultiplied, and neither tinted nor faded. White if it has no texture.
vec4 decal_texture(Decal decal, Projection at) {
    return sample_map(decal_colors, decal.color_map, at);
}

vec3 decal_normal(Decal decal, Projection at) {
    if (!HAS_DECAL_NORMALS)
        return at.normal;
    vec3 bump = (sample_map(decal_normals, decal.normal_map, at).xyz * 2.0 - 1.0) * decal.size.xzy;
    vec3 mapped = decal.box_x.xyz * bump.x - decal.box_z.xyz * bump.y + decal.box_y.xyz * bump.z;
    return decal.normal_map.w != 0.0 ? mapped : at.normal;
}

DecalSample sample_decal(Decal decal, Projection at) {
    vec4 texel = decal_texture(decal, at) * at.weight;
    return DecalSample(vec4(decal.color.rgb * texel.rgb, texel.a) * decal.color_map.w, decal.emissive.rgb * texel.rgb, texel.a,
                       decal_normal(decal, at), texel.a * decal.normal_map.w, decal.material.xyz, texel.a * decal.material.w,
                       HAS(FEATURE_STAIN) && (HAS(FEATURE_STAINS_ONLY) || decal.emissive.w != 0.0));
}

// Call it after every derivative is taken.
void discard_if_empty(Projection at, DecalSample texel) {
    if (!HAS(FEATURE_SHOW_OVERDRAW) && (!at.covered || !(texel.alpha > 0.0)))
        discard;
}

// The decal rule's mix into a material. The normal is left unnormalised.
void apply_decal(DecalSample texel, inout Surface surface) {
    // `--inject wrong-blend` edits the next line.
    vec3 premultiplied = texel.color.rgb;
    surface.base_color = surface.base_color * (1.0 - texel.color.a) + (texel.stains ? surface.base_color * premultiplied : premultiplied);
    if (HAS_DECAL_NORMALS)
        surface.normal = mix(surface.normal, texel.normal, texel.normal_alpha);
    if (HAS_DECAL_MATERIALS)
        surface.material = mix(surface.material, texel.material, texel.material_alpha);
}

// For a decal that is lit by itself.
Surface decal_surface(DecalSample texel) {
    return Surface(texel.color.rgb / max(texel.alpha, 1e-20), normalize(texel.normal), texel.material);
}

// What such a decal hands to the blend "over-or-stain".
vec4 decal_overlay(DecalSample texel, vec3 shaded) {
    return texel.stains ? texel.color : vec4(shaded, 1.0) * texel.alpha;
}

// What an emissive pass adds.
vec4 decal_emission(DecalSample texel) {
    return vec4(HAS(FEATURE_SHOW_OVERDRAW) ? OVERDRAW_STEP : HAS(FEATURE_SHOW) ? vec3(0.0) : texel.emission, 0.0);
}
