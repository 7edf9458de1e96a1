// What one decal leaves at one point of a receiver, however it is drawn.
#include <decal_atlas.glsl>
#include <lighting.glsl>

layout(BINDING(0, BINDING_DECAL_COLORS)) uniform sampler2DArray decal_colors;
layout(BINDING(0, BINDING_DECAL_NORMALS)) uniform sampler2DArray decal_normals; // and material maps

// `--inject mip-bias` edits this line.
const float MIP_BIAS = 0.0;

#define Decal DecalRecord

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

// The last bit of 256.0 is worth 2^-15, which spares a conversion on the unit that also reads varyings.
vec2 unpack_fractions(uint word) {
    return uintBitsToFloat(uvec2(word & 0xFFFFu, word >> 16) | floatBitsToUint(256.0)) - 256.0;
}

bool decal_is(Decal decal, uint flag) {
    return (decal.weight.w & flag) != 0u;
}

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
    return all(lessThanEqual(abs(local), vec3(0.5)));
}

bool shares_layer(Decal decal, uint receiver_layers) {
#ifdef PARENTS
    return decal_is(decal, receiver_layers & 255u) && (decal.shares.w == 0u || decal.shares.w == receiver_layers >> 8);
#else
    return !HAS(FEATURE_LAYERS) || decal_is(decal, receiver_layers);
#endif
}

float decal_weight(Decal decal, vec3 local, vec3 normal) {
    vec3 factors = uintBitsToFloat(decal.weight.xyz);
    float weight = factors.z * clamp(dot(normal, decal.box_y.xyz) * factors.x + factors.y, 0.0, 1.0);
    if (HAS(FEATURE_DEPTH_FADE) && decal.size.w > 0.0)
        weight *= clamp((0.5 - abs(local.y)) * decal.size.w, 0.0, 1.0);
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

// The map's place is the low (0) or high (1) `part` of `places`.
vec4 sample_map(sampler2DArray maps, uint extent, uint places, int part, Projection at) {
    if (HAS(FEATURE_DECAL_ATLAS))
        return atlas_sample(maps, decal_normals, extent, places >> 16 * part & 0xFFFFu, at.uv,
                            at.implicit_gradients ? vec4(dFdx(at.uv), dFdy(at.uv)) : at.uv_gradients, MIP_BIAS);
    vec2 share = HAS(FEATURE_MIXED_MAP_SIZES) ? unpack_fractions(extent) : vec2(1.0);
    vec3 place = vec3(at.uv * share, unpackHalf2x16(places)[part]);
    if (at.implicit_gradients)
        return MIP_BIAS != 0.0 ? texture(maps, place, MIP_BIAS) : texture(maps, place);
    // Where all maps are squares of one size, they share the level.
    float level = HAS(FEATURE_MIXED_MAP_SIZES) ? mip_level(at.uv_gradients, share * vec2(textureSize(maps, 0).xy))
                                               : mip_level(at.uv_gradients, vec2(1.0)) + frame.decal_maps.z;
    return textureLod(maps, place, level + MIP_BIAS);
}

// Premultiplied, and neither tinted nor faded. White if it has no texture.
vec4 decal_texture(Decal decal, Projection at) {
    if (!HAS(FEATURE_DECAL_TEXTURES))
        return vec4(1.0);
    return sample_map(decal_colors, decal.shares.x, decal.weight.w, 1, at);
}

#ifdef STUCK
mat3 surface_turn = mat3(1.0); // since time 0, if the decal that is being sampled sticks

void stick_to_surface(vec3 turned_x, vec3 turned_y) {
    surface_turn = mat3(turned_x, turned_y, cross(turned_x, turned_y));
}
#endif

// `sum`, plus `share` of the normal map's normal.
vec3 add_mapped_normal(vec3 sum, float share, Decal decal, Projection at) {
    vec3 bump = (sample_map(decal_normals, decal.shares.y, decal.look.w, 0, at).xyz * (2.0 * share) - share) * decal.size.xzy;
#ifdef STUCK
    return sum + surface_turn * (decal.box_x.xyz * bump.x + decal.box_y.xyz * bump.z - decal.box_z.xyz * bump.y);
#endif
    return decal.box_x.xyz * bump.x + (decal.box_y.xyz * bump.z + (sum - decal.box_z.xyz * bump.y));
}

vec3 decal_tint(Decal decal) {
    return vec3(unpackHalf2x16(decal.look.x), unpackHalf2x16(decal.look.y).x);
}

vec3 decal_material(Decal decal, Projection at) {
    vec2 metal_rough = unpack_fractions(decal.look.z);
    if (HAS(FEATURE_DECAL_MATERIAL_MAPS) && decal.shares.z != 0u)
        metal_rough *= sample_map(decal_normals, decal.shares.z, decal.look.w, 1, at).bg;
    return vec3(metal_rough.x, unpackHalf2x16(decal.look.y).y, metal_rough.y);
}

bool decal_stains(Decal decal) {
    return HAS(FEATURE_STAIN) && (HAS(FEATURE_STAINS_ONLY) || decal_is(decal, DECAL_STAINS));
}

// A box or a mesh has one decal over a whole quad, so derivatives hold inside these branches.
DecalSample sample_decal(Decal decal, Projection at) {
    vec4 texel = decal_texture(decal, at);
    vec3 normal = at.normal;
    if (HAS_DECAL_NORMALS && decal_is(decal, DECAL_CHANGES_NORMAL))
        normal = add_mapped_normal(vec3(0.0), 1.0, decal, at);
    float color_weight = decal_is(decal, DECAL_CHANGES_COLOR) ? at.weight : 0.0;
    float alpha = texel.a * at.weight;
    return DecalSample(vec4(decal_tint(decal) * texel.rgb, texel.a) * color_weight, decal.emissive.rgb * texel.rgb * at.weight, alpha,
                       normal, decal_is(decal, DECAL_CHANGES_NORMAL) ? alpha : 0.0,
                       decal_material(decal, at), decal_is(decal, DECAL_CHANGES_MATERIAL) ? alpha : 0.0, decal_stains(decal));
}

// Call it after every derivative is taken.
void discard_if_empty(Projection at, DecalSample texel) {
    if (!HAS(FEATURE_SHOW_OVERDRAW) && (!at.covered || !(texel.alpha > 0.0)))
        discard;
}

// `color` times `weight` is premultiplied by `alpha`.
vec3 blend_color(vec3 under, vec3 color, float alpha, float weight, bool stains) {
    // `--inject wrong-blend` edits the next line.
    vec3 premultiplied = color;
    return (stains ? under * premultiplied : premultiplied) * weight + (under - under * alpha);
}

// The decal rule's mix into a material. The normal is left unnormalised.
void apply_decal(DecalSample texel, inout Surface surface) {
    surface.base_color = blend_color(surface.base_color, texel.color.rgb, texel.color.a, 1.0, texel.stains);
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
