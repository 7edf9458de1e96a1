#include "harness/render/draws/decal_record.h"

#include <cglm/struct.h>

// A hard clip is a ramp this wide in the cosine, just below the limit, so that a tie is kept.
#define HARD_CLIP_WIDTH 2e-5F

static void set_fades(const Decal *decal, float fade[4]) {
    const float start = cosf(glm_rad(decal->angle_fade[0]));
    const float end = cosf(glm_rad(decal->angle_fade[1]));
    const bool hard = start - end < HARD_CLIP_WIDTH;
    fade[0] = hard ? start - 2 * HARD_CLIP_WIDTH : end;
    fade[1] = 1 / (hard ? HARD_CLIP_WIDTH : start - end);
    if (decal->angle_fade[0] >= 180) {
        fade[0] = -3;
        fade[1] = 1;
    }
    fade[2] = decal->depth_fade > 0 ? 2 / decal->depth_fade : 0;
    fade[3] = decal->layers;
}

static void set_map(const Assets *assets, int32_t texture, bool changes, float map[4]) {
    // With no texture, every pixel takes the same texel of the white layer.
    const ArrayPlace place = texture == NO_TEXTURE ? (ArrayPlace){0} : assets->places[texture];
    record_set(map, vec3_of(place.share_u, place.share_v, place.layer), changes);
}

DecalData decal_record(const DrawListBuilder *builder, const VisibleDecal *visible) {
    const Decal *decal = visible->decal;
    const Camera *camera = &builder->view->camera;
    DecalData record;
    float *const rows[3] = {record.box_x, record.box_y, record.box_z};
    for (int i = 0; i < 3; i++) {
        const vec3s row = glms_vec3_divs(decal->axes[i], decal->size.raw[i]);
        record_set(rows[i], row, -glms_vec3_dot(row, visible->center));
    }
    const float farthest =
        glms_vec3_dot(visible->center, camera->forward) + box_reach(visible->half_axes, camera->forward);
    record_set(record.size, decal->size, (float)(farthest < 0.999F * camera->far));
    record_set(record.color, decal->color, decal->opacity);
    record_set(record.material,
               vec3_of(decal->material.metallic, decal->material.specular, decal->material.roughness),
               decal_changes_material(decal));
    set_fades(decal, record.fade);
    set_map(builder->assets, decal->texture, decal_changes_base(decal), record.color_map);
    set_map(builder->assets, decal->normal_map, decal_changes_normal(decal), record.normal_map);
    record_set(record.emissive, decal->emissive, (float)(decal->blend == DECAL_STAIN));
    return record;
}
