#include "harness/reference/filter.h"

#include "harness/reference/filter_errors.h"

// The two texels about a coordinate, and the second one's weight.
typedef struct Pair {
    Indices first, second;
    Real weight;
} Pair;

static inline Pair pair_at(Real coordinate, uint32_t count, bool repeats) {
    const double size = count;
    const Real wrapped = repeats ? coordinate - size * real_floor(coordinate / size) : coordinate;
    const Real bounded = at_most(at_least(wrapped, 0), repeats ? size : size - 1);
    const Real first = real_of(indices_of(at_most(bounded, size - 1)));
    const Real second = CHOOSE(first + 1 < size, first + 1, repeats ? 0 : size - 1);
    return (Pair){indices_of(first), indices_of(second), bounded - first};
}

// A mirrored texture is a repeating one of twice the size.
static inline Pair wrapped_pair_at(Real coordinate, uint32_t count, TextureWrap wrap) {
    if (wrap != WRAP_MIRROR)
        return pair_at(coordinate, count, wrap == WRAP_REPEAT);
    const Pair pair = pair_at(coordinate, 2 * count, true);
    const double middle = count - 0.5;
    return (Pair){indices_of(middle - real_abs(real_of(pair.first) - middle)),
                  indices_of(middle - real_abs(real_of(pair.second) - middle)), pair.weight};
}

// In those lanes, the pair becomes its nearer texel alone.
static inline Pair nearer_of(Pair pair, Mask nearest) {
    const Real nearer = CHOOSE(pair.weight >= 0.5, real_of(pair.second), real_of(pair.first));
    return (Pair){indices_of(CHOOSE(nearest, nearer, real_of(pair.first))),
                  indices_of(CHOOSE(nearest, nearer, real_of(pair.second))), pair.weight};
}

static inline Real shifted(DeviceErrors *errors, Real coordinate, Tolerance axis, uint32_t decal) {
    return deviates(errors) ? coordinate + texel_shift(errors, axis, decal) : coordinate;
}

static inline Channels mix_channels(Channels a, Channels b, double share) {
    return a + (b - a) * (float)share;
}

// The table is null for a texture that is not sRGB.
static inline Channels decode_texel(const float *linear_from_level, const uint8_t *rgba) {
    typedef int32_t Levels __attribute__((vector_size(4 * sizeof(int32_t))));
    if (!linear_from_level)
        return __builtin_convertvector((Levels){rgba[0], rgba[1], rgba[2], rgba[3]}, Channels) *
               (float)BYTE_STEP;
    return (Channels){linear_from_level[rgba[0]], linear_from_level[rgba[1]], linear_from_level[rgba[2]],
                      (float)rgba[3] * (float)BYTE_STEP};
}

typedef struct Fetch {
    DeviceErrors *errors;
    const float *linear_from_level; // null for a texture that is not sRGB
    const Texture *texture;
    const UV *uv;
    uint32_t decal;
    TexelRange range;
    Channels *sums; // one a lane
    Mask nearest;   // the lanes that take one texel of a level, not four
} Fetch;

// Adds one level's bilinear value, times its share, in each lane that has a share.
static void add_level(Fetch *fetch, uint32_t level, Real share) {
    const Texture *texture = fetch->texture;
    const Image *image = &texture->levels[level];
    const bool of_decal = texture_is_decals(texture);
    const double shrink = (double)(1U << MAX_TEXTURE_LEVELS >> level) / (1U << MAX_TEXTURE_LEVELS);
    const Real u = fetch->uv->u * (of_decal ? texture->levels[0].width * shrink : image->width) - 0.5;
    const Real v = fetch->uv->v * (of_decal ? texture->levels[0].height * shrink : image->height) - 0.5;
    Pair x = wrapped_pair_at(shifted(fetch->errors, u, TOLERANCE_TEXEL_U, fetch->decal), image->width,
                             texture->sampler.wrap[0]);
    Pair y = wrapped_pair_at(shifted(fetch->errors, v, TOLERANCE_TEXEL_V, fetch->decal), image->height,
                             texture->sampler.wrap[1]);
    if (any(fetch->nearest)) {
        x = nearer_of(x, fetch->nearest);
        y = nearer_of(y, fetch->nearest);
        trace_branch(fetch->errors, (uint64_t)LANE(y.first, 0) * image->width + (uint64_t)LANE(x.first, 0));
    }
    const Mask wanted = share > 0;
    FOR_EACH_LANE (lane, wanted) {
        Channels texels[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            const size_t row = (size_t)LANE(i / 2 ? y.second : y.first, lane);
            const uint8_t *rgba =
                image->rgba + 4 * (row * image->width + (size_t)LANE(i % 2 ? x.second : x.first, lane));
            texels[i] = decode_texel(fetch->linear_from_level, rgba);
        }
        if (deviates(fetch->errors))
            fetch->range = texel_range_widened(fetch->range, texels);
        fetch->sums[lane] +=
            mix_channels(mix_channels(texels[0], texels[1], LANE(x.weight, lane)),
                         mix_channels(texels[2], texels[3], LANE(x.weight, lane)), LANE(y.weight, lane)) *
            (float)LANE(share, lane);
    }
}

// log2 of the longer derivative, in texels (GL 4.6, "Scale Factor and Level-of-Detail").
static Real ideal_level(const Texture *texture, const Footprint *footprint, Mask wanted) {
    const UV x = in_texels(texture, footprint->along_x[0]);
    const UV y = in_texels(texture, footprint->along_y[0]);
    const Real squared_x = x.u * x.u + x.v * x.v;
    const Real squared_y = y.u * y.u + y.v * y.v;
    const Real squared = CHOOSE(squared_x > squared_y, squared_x, squared_y);
    const Mask minified = wanted & (squared > 1);
    Real level = {0};
    FOR_EACH_LANE (lane, minified)
        LANE(level, lane) = 0.5 * log2f((float)LANE(squared, lane));
    return at_most(level, highest_level(texture));
}

// Applies the sampler's choices to a level of detail, and finds the lanes that it filters by the nearest
// texel.
static Real sampled_level(DeviceErrors *errors, const Texture *texture, Real level, Tolerance mip,
                          Mask *nearest) {
    const TextureSampler *sampler = &texture->sampler;
    *nearest = sampler->magnifies_nearest ? level >= 0 : level < 0;
    if (sampler->minifies_nearest != sampler->magnifies_nearest) {
        // GL may go on magnifying up to level 0.5 (GL 4.6, "Texture Magnification").
        const bool late =
            sampler->minifies_nearest && sampler->mips != MIPS_NONE && error_share(errors, mip) < 0;
        const Mask minified = level > (late ? 0.5 : 0.0);
        level = CHOOSE(minified, level, 0);
        *nearest = sampler->minifies_nearest ? minified : minified == 0;
        trace_branch(errors, any(minified));
    }
    if (sampler->mips == MIPS_NEAREST) {
        level = real_floor(level + 0.5);
        trace_branch(errors, (uint64_t)LANE(level, 0));
    }
    return at_most(level, texture->level_count - 1);
}

Texel filter_texture(DeviceErrors *errors, const float linear_from_level[256], Mask wanted,
                     const Texture *texture, UV uv, const Footprint *footprint, Tolerance mip,
                     uint32_t decal) {
    Real level = ideal_level(texture, footprint, wanted);
    if (deviates(errors))
        level = REAL(deviating_level(errors, texture, footprint, LANE(level, 0), mip, decal));
    Channels sums[LANES] = {0};
    Fetch fetch = {errors,  texture_use_is_srgb(texture->use) ? linear_from_level : NULL,
                   texture, &uv,
                   decal,   {.low = {1, 1, 1, 1}},
                   sums};
    level = sampled_level(errors, texture, level, mip, &fetch.nearest);
    uint32_t finest = MAX_TEXTURE_LEVELS;
    FOR_EACH_LANE (lane, wanted)
        finest = MIN(finest, (uint32_t)LANE(level, lane));
    for (uint32_t whole = finest; any(wanted & (level > whole - 1.0)); whole++)
        add_level(&fetch, whole, CHOOSE(wanted, 1 - real_abs(level - (double)whole), 0));
    Texel texel = {0};
    FOR_ALL_LANES (lane) {
        LANE(texel.rgb.x, lane) = sums[lane][0];
        LANE(texel.rgb.y, lane) = sums[lane][1];
        LANE(texel.rgb.z, lane) = sums[lane][2];
        LANE(texel.alpha, lane) = sums[lane][3];
    }
    return deviates(errors) ? deviating_texel(errors, texture, texel, &fetch.range, decal) : texel;
}

static V3 lightmap_texel(const LightmapAtlas *atlas, Indices x, Indices y) {
    V3 light = {0};
    FOR_ALL_LANES (lane) {
        const vec3s *texel = &atlas->texels[(size_t)LANE(y, lane) * atlas->width + (size_t)LANE(x, lane)];
        LANE(light.x, lane) = texel->x;
        LANE(light.y, lane) = texel->y;
        LANE(light.z, lane) = texel->z;
    }
    return light;
}

V3 filter_lightmap(DeviceErrors *errors, const LightmapAtlas *atlas, UV uv) {
    const Pair x = pair_at(shifted(errors, uv.u * (double)atlas->width - 0.5, TOLERANCE_TEXEL_U, NO_DECAL),
                           atlas->width, false);
    const Pair y = pair_at(shifted(errors, uv.v * (double)atlas->height - 0.5, TOLERANCE_TEXEL_V, NO_DECAL),
                           atlas->height, false);
    return v3_mix(
        v3_mix(lightmap_texel(atlas, x.first, y.first), lightmap_texel(atlas, x.second, y.first), x.weight),
        v3_mix(lightmap_texel(atlas, x.first, y.second), lightmap_texel(atlas, x.second, y.second), x.weight),
        y.weight);
}

// The eight probes about one lane, blended: for each colour, its four terms.
static void blend_probes(const ProbeGrid *grid, const Pair pairs[3], __attribute__((unused)) int32_t lane,
                         Channels colors[3]) {
    for (int corner = 0; corner < 8; corner++) {
        size_t index = 0;
        double weight = 1;
        for (int i = 2; i >= 0; i--) {
            const bool second = corner >> i & 1;
            index = index * grid->counts[i] + (size_t)LANE(second ? pairs[i].second : pairs[i].first, lane);
            weight *= second ? LANE(pairs[i].weight, lane) : 1 - LANE(pairs[i].weight, lane);
        }
        for (int c = 0; c < 3; c++) {
            const float *terms = grid->probes[index].channels[c];
            colors[c] += (Channels){terms[0], terms[1], terms[2], terms[3]} * (float)weight;
        }
    }
}

V3 filter_probes(DeviceErrors *errors, Mask wanted, const ProbeGrid *grid, V3 world, V3 normal) {
    Pair pairs[3];
    for (int i = 0; i < 3; i++) {
        const double low = grid->bounds.min.raw[i];
        const Real along = (v3_channel(world, i) - low) / (grid->bounds.max.raw[i] - low);
        pairs[i] = pair_at(
            shifted(errors, along * (grid->counts[i] - 1.0), (Tolerance)(TOLERANCE_TEXEL_U + i), NO_DECAL),
            grid->counts[i], false);
    }
    Real light[3] = {0};
    FOR_EACH_LANE (lane, wanted) {
        Channels colors[3] = {0};
        blend_probes(grid, pairs, lane, colors);
        for (int c = 0; c < 3; c++)
            LANE(light[c], lane) = colors[c][0] * LANE(normal.x, lane) + colors[c][1] * LANE(normal.y, lane) +
                                   colors[c][2] * LANE(normal.z, lane) + colors[c][3];
    }
    return v3_max((V3){light[0], light[1], light[2]}, v3_all(0));
}
