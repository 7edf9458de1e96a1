#include "harness/conformance/reference_cache.h"

#include "harness/reference/rasterize.h"

#include <string.h>

bool model_of_variant(const Variant *variant, Model *model, Error *error) {
    static const uint32_t reaches[] = {[NORMALS_DDX] = 0, [NORMALS_5_TAP] = 1, [NORMALS_9_TAP] = 2};
    if (!model_find(variant->technique->model, model, error))
        return FAIL_IN(error, "technique '%s'", variant->name);
    // `auto` must lose nothing, so the reference keeps all three targets for it.
    if (variant->values[OPTION_TARGETS] != TARGETS_AUTO)
        model->dbuffer_targets = variant->values[OPTION_TARGETS];
    model->normal_reach = reaches[variant->values[OPTION_NORMALS]];
    model->corrected_mips = variant->values[OPTION_MIPS] == MIPS_CORRECTED;
    model->depth_on_tile = model->corrected_mips && variant_reads_depth_on_tile(variant);
    model->octahedral = variant->values[OPTION_ENCODING] == ENCODING_OCT;
    return true;
}

SamplePattern samples_of_variant(const Variant *variant, const DeviceInfo *device) {
    SamplePattern samples = sample_pattern_standard(variant_samples(variant));
    if (device && samples.count > 1)
        memcpy(samples.offsets, device->sample_offsets, sizeof samples.offsets);
    return samples;
}

Precision precision_of_device(const DeviceInfo *device) {
    return (Precision){MIN(device->subpixel_bits, SUBPIXEL_BITS),
                       MIN(device->subtexel_bits, MAX_WEIGHT_BITS)};
}

static bool same_samples(const SamplePattern *a, const SamplePattern *b) {
    for (uint32_t i = 0; i < a->count; i++)
        if (a->offsets[i][0] != b->offsets[i][0] || a->offsets[i][1] != b->offsets[i][1])
            return false;
    return a->count == b->count;
}

static bool same_model(const Model *a, const Model *b) {
    return a->name == b->name && a->dbuffer_targets == b->dbuffer_targets &&
           a->normal_reach == b->normal_reach && a->corrected_mips == b->corrected_mips &&
           a->depth_on_tile == b->depth_on_tile && a->octahedral == b->octahedral && a->show == b->show;
}

static CachedReference *find_or_draw(ReferenceCache *references, const Model *model, SamplePattern samples) {
    const VisibilityBuffer *visibility = NULL;
    for (size_t i = 0; i < references->count; i++) {
        if (!same_samples(&references->entries[i]->visibility->samples, &samples))
            continue;
        visibility = references->entries[i]->visibility;
        if (same_model(&references->entries[i]->model, model))
            return references->entries[i];
    }
    if (!visibility)
        visibility = visibility_buffer_make(&references->arena, references->scene, references->width,
                                            references->height, samples, references->seconds);
    CachedReference *reference = ARENA_NEW(&references->arena, CachedReference, 1);
    *reference = (CachedReference){
        visibility, *model, picture_draw(&references->arena, visibility, model, instructions_fastest())};
    references->entries = arena_reserve(&references->arena, references->entries, references->count + 1,
                                        sizeof(CachedReference *));
    references->entries[references->count++] = reference;
    return reference;
}

const CachedReference *reference_cache_get(ReferenceCache *references, const Model *model,
                                           SamplePattern samples) {
    return find_or_draw(references, model, samples);
}

const CachedReference *reference_cache_ideal(ReferenceCache *references, SamplePattern samples) {
    CachedReference *ideal = find_or_draw(references, model_ideal(), samples);
    if (!ideal->flip)
        ideal->flip = flip_prepare(&references->arena, &ideal->picture.image);
    return ideal;
}

const Blindness *reference_cache_blindness(ReferenceCache *references, const Model *model,
                                           SamplePattern samples, Precision precision) {
    CachedReference *reference = find_or_draw(references, model, samples);
    if (!reference->blindness || memcmp(&reference->precision, &precision, sizeof precision) != 0) {
        const Blindness blindness =
            blindness_of(&references->arena, reference->visibility, model, &precision, &reference->picture);
        reference->blindness = arena_copy(&references->arena, &blindness, 1, sizeof blindness);
        reference->precision = precision;
    }
    return reference->blindness;
}

ReferenceCache *reference_cache_at(ReferenceCache *references, double seconds) {
    if (references->seconds == seconds)
        return references;
    for (ReferenceCache *instant = references->other_instants; instant; instant = instant->other_instants)
        if (instant->seconds == seconds)
            return instant;
    ReferenceCache *added = ARENA_NEW(&references->arena, ReferenceCache, 1);
    *added = (ReferenceCache){references->scene, references->width, references->height, seconds,
                              .other_instants = references->other_instants};
    references->other_instants = added;
    return added;
}

void reference_cache_empty(ReferenceCache *instant) {
    arena_free(&instant->arena);
    *instant = (ReferenceCache){instant->scene, instant->width, instant->height, instant->seconds,
                                .other_instants = instant->other_instants};
}

void reference_cache_free(ReferenceCache *references) {
    for (ReferenceCache *instant = references->other_instants; instant; instant = instant->other_instants)
        arena_free(&instant->arena);
    arena_free(&references->arena);
    *references = (ReferenceCache){0};
}
