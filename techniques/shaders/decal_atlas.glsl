// Trilinear filtering of a texture whose mip levels are packed as rectangles, as two clamped bilinear fetches.
// harness/render/assets/decal_atlas.h gives the layout.

// With no anisotropy, this is the level that textureGrad would take longer to find. `gradients` are the uv's, along
// the screen's x, then y.
float mip_level(vec4 gradients, vec2 size) {
    vec4 texels = gradients * size.xyxy;
    return 0.5 * log2(max(texels.x * texels.x + (texels.y * texels.y + 1e-20), dot(texels.zw, texels.zw)));
}

// The corner and the layer of a tile.
vec3 atlas_entry(sampler2DArray directory, int entry) {
    int side = textureSize(directory, 0).x;
    int shift = findMSB(side);
    ivec3 place = ivec3(entry & (side - 1), (entry >> shift) & (side - 1), entry >> (2 * shift));
    uint bits = packUnorm4x8(texelFetch(directory, place, 0));
    return vec3(uvec3(bits & 4095u, (bits >> 12) & 4095u, bits >> 24));
}

vec4 atlas_level(sampler2DArray atlas, sampler2DArray directory, ivec2 size, int first_entry, bool nearest, vec2 uv, int level) {
    float side = float(textureSize(atlas, 0).x);
    float stride = side - 1.0;
    vec2 texel = ldexp(uv * vec2(size), ivec2(-level));
    texel = clamp(nearest ? floor(texel) : texel - 0.5, vec2(0.0), vec2((size - 1) >> level));
    // The half texels keep each division's rounding away from a whole number.
    ivec2 tiles = ivec2((vec2(size) - 0.5) / stride) + 1;
    ivec2 tile = ivec2((floor(texel) + 0.5) / stride);
    vec3 corner = atlas_entry(directory, first_entry + (level * tiles.y + tile.y) * tiles.x + tile.x);
    return textureLod(atlas, vec3((corner.xy + 0.5 + (texel - vec2(tile) * stride)) / side, corner.z), 0.0);
}

// White for a place of 0.
vec4 atlas_sample(sampler2DArray atlas, sampler2DArray directory, uint extent, uint place, vec2 uv, vec4 gradients, float bias) {
    if (place == 0u)
        return vec4(1.0);
    ivec2 size = ivec2(extent & (ATLAS_NEAREST - 1u), extent >> 16);
    bool nearest = (extent & ATLAS_NEAREST) != 0u;
    int first_entry = int(place) * ATLAS_ENTRY_STEP;
    int top = findMSB(max(size.x, size.y) - 1) + 1;
    float level = clamp(mip_level(gradients, vec2(size)) + bias, 0.0, float(top));
    int finer = min(int(level), top);
    vec4 texel = atlas_level(atlas, directory, size, first_entry, nearest, uv, finer);
    if (level > float(finer))
        texel = mix(texel, atlas_level(atlas, directory, size, first_entry, nearest, uv, finer + 1), level - float(finer));
    return texel;
}
