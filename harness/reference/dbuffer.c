#include "harness/reference/dbuffer.h"

#include "harness/reference/storage.h"

#include <assert.h>

// The stored level of a normal's zero.
#define ZERO_LEVEL (127 * BYTE_STEP)

DBuffer dbuffer_cleared(void) {
    return (DBuffer){{v3_all(0), REAL(1)}, {v3_all(ZERO_LEVEL), REAL(1)}, {v3_all(0), REAL(1)}};
}

static V3 blend_target(DeviceErrors *errors, DBufferTarget *target, V3 premultiplied, Real alpha) {
    target->survives =
        saturate(target->survives * (1 - alpha) + error_share(errors, TOLERANCE_STORE_SHARE) * BYTE_STEP);
    return blend_over(target->value, v3_saturate(premultiplied), alpha);
}

void dbuffer_blend(DeviceErrors *errors, uint32_t targets, const DecalSample *sample, DBuffer *dbuffer) {
    assert(targets >= 1 && targets <= 3);
    const Real a = sample->alpha;
    if (sample->has_base)
        dbuffer->base.value = store_base(errors, blend_target(errors, &dbuffer->base, sample->color, a));
    if (sample->has_normal && targets >= 2) {
        const V3 encoded = v3_add_scaled(v3_all(ZERO_LEVEL), sample->normal, 0.5);
        dbuffer->normal.value =
            store_unorm(errors, blend_target(errors, &dbuffer->normal, v3_scale(encoded, a), a),
                        TOLERANCE_STORE_NORMAL_X, BYTE_STEP);
    }
    if (sample->has_material && targets >= 3)
        dbuffer->material.value =
            store_unorm(errors, blend_target(errors, &dbuffer->material, v3_scale(sample->material, a), a),
                        TOLERANCE_STORE_METALLIC, BYTE_STEP);
}

Surface dbuffer_apply(const DBuffer *dbuffer, const Surface *surface) {
    const V3 normal = v3_scale(v3_sub(dbuffer->normal.value, v3_all(ZERO_LEVEL)), 2);
    return (Surface){
        v3_add_scaled(dbuffer->base.value, surface->base, dbuffer->base.survives),
        v3_add_scaled(normal, surface->normal, dbuffer->normal.survives),
        v3_saturate(v3_add_scaled(dbuffer->material.value, surface->material, dbuffer->material.survives))};
}
