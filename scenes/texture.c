#include "scenes/texture.h"

#include "base/parallel.h"

#include <math.h>
#include <string.h>

typedef struct MipJob {
    const Image *source;
    Texture *texture;
    float decoded[256];
} MipJob;

// The source texels that one texel of a level covers along an axis; the ends may be fractions.
typedef struct Span {
    double start, end;
} Span;

static uint32_t level_side(const Texture *texture, uint32_t side, size_t level) {
    return texture_is_decals(texture) ? ((side - 1) >> level) + 1 : MAX(1, side >> level);
}

static Span span_of(const Texture *texture, uint32_t side, size_t level, uint32_t texel) {
    const double step =
        texture_is_decals(texture) ? (double)(1U << level) : (double)side / level_side(texture, side, level);
    return (Span){texel * step, MIN((texel + 1) * step, side)};
}

static double share_in(Span span, uint32_t texel) {
    return MIN(span.end, texel + 1.0) - MAX(span.start, (double)texel);
}

static void write_mean(const MipJob *job, Span across, Span down, uint8_t *out) {
    const TextureUse use = job->texture->use;
    double sums[4] = {0};
    for (uint32_t y = (uint32_t)down.start; y < down.end; y++) {
        const double row_share = share_in(down, y);
        for (uint32_t x = (uint32_t)across.start; x < across.end; x++) {
            const uint8_t *texel = &job->source->rgba[4 * ((size_t)y * job->source->width + x)];
            const double share = row_share * share_in(across, x);
            const double alpha = share * texel[3] * (1.0 / 255);
            for (int c = 0; c < 3; c++)
                sums[c] += job->decoded[texel[c]] * (use == TEXTURE_DECAL_COLOR ? alpha : share);
            sums[3] += alpha;
        }
    }
    const double area = (across.end - across.start) * (down.end - down.start);
    for (int c = 0; c < 4; c++)
        out[c] = c < 3 && texture_use_is_srgb(use) ? srgb8_from_linear((float)(sums[c] / area))
                                                   : (uint8_t)lround(sums[c] / area * 255);
}

// Every level comes straight from the source, so rounding does not build up.
static void fill_level(void *context, size_t level) {
    const MipJob *job = context;
    const Image *image = &job->texture->levels[level];
    if (level == 0 && job->texture->use != TEXTURE_DECAL_COLOR) {
        memcpy(image->rgba, job->source->rgba, (size_t)image->width * image->height * 4);
        return;
    }
    for (uint32_t y = 0; y < image->height; y++) {
        const Span down = span_of(job->texture, job->source->height, level, y);
        for (uint32_t x = 0; x < image->width; x++)
            write_mean(job, span_of(job->texture, job->source->width, level, x), down,
                       &image->rgba[4 * ((size_t)y * image->width + x)]);
    }
}

Texture texture_make(Arena *arena, const char *name, const Image *source, TextureUse use,
                     TextureSampler sampler) {
    Texture texture = {.name = string_format(arena, "%s", name),
                       .use = use,

                       .sampler = sampler};
    Image level;
    do {
        level = image_new(arena, level_side(&texture, source->width, texture.level_count),
                          level_side(&texture, source->height, texture.level_count));
        texture.levels[texture.level_count++] = level;
    } while ((level.width > 1 || level.height > 1) && sampler.mips != MIPS_NONE);
    MipJob job = {.source = source, .texture = &texture};
    for (size_t i = 0; i < COUNT_OF(job.decoded); i++)
        job.decoded[i] = texture_use_is_srgb(use) ? linear_from_srgb((float)i / 255) : (float)i / 255;
    parallel_for(texture.level_count, fill_level, &job);
    return texture;
}

bool sampler_equal(TextureSampler a, TextureSampler b) {
    return a.wrap[0] == b.wrap[0] && a.wrap[1] == b.wrap[1] && a.magnifies_nearest == b.magnifies_nearest &&
           a.minifies_nearest == b.minifies_nearest && a.mips == b.mips;
}
