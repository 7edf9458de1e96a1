#include "harness/render/draws/pairing.h"

enum { DECALS_AN_OBJECT = 8 };

// The buffer: where each object's list starts and ends, then the lists.
void pair_decals(const DrawListBuilder *builder) {
    const Scene *scene = builder->pipeline_set->scene;
    const size_t objects = scene->object_count;
    const size_t words = (2 + DECALS_AN_OBJECT) * objects + 1;
    uint32_t *buffer = ARENA_NEW(builder->arena, uint32_t, words);
    for (size_t o = 0; o < objects; o++)
        buffer[2 * o] = buffer[2 * o + 1] = (uint32_t)(2 * objects + DECALS_AN_OBJECT * o);
    uint32_t overflowed = 0;
    for (uint32_t d = 0; d < builder->visible_count; d++) {
        const Decal *decal = builder->visible[d].decal;
        const Bounds bounds = decal_bounds_at(decal, builder->view->seconds);
        bool lost = false;
        for (size_t o = 0; o < objects; o++) {
            if (!(scene->objects[o].layers & decal->layers) ||
                !bounds_overlap(&bounds, &scene->objects[o].bounds))
                continue;
            if (buffer[2 * o + 1] - buffer[2 * o] == DECALS_AN_OBJECT)
                lost = true;
            else
                buffer[buffer[2 * o + 1]++] = (d << SLICE_BITS | (SLICE_COUNT - 1)) << SLICE_BITS;
        }
        overflowed += lost;
    }
    DrawList *draw_list = builder->draw_list;
    draw_list->buffers[BUFFER_LISTS] = (Bytes){buffer, words * sizeof *buffer};
    draw_list->decals_drawn -= overflowed;
    if (overflowed > 0)
        draw_list->note =
            string_format(builder->arena, "%u of %u decals in view overflowed some object's list of %d",
                          overflowed, draw_list->decals_in_view, DECALS_AN_OBJECT);
}
