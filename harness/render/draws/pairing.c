#include "harness/render/draws/pairing.h"

enum { DECALS_AN_OBJECT = 8 };

// The buffer: each object's header, then the lists. Their entries have no bits for slices.
void pair_decals(const DrawListBuilder *builder) {
    const Scene *scene = builder->scene;
    const size_t objects = scene->object_count;
    const size_t words = (LIST_HEADER_WORDS + DECALS_AN_OBJECT) * objects + 1;
    uint32_t *buffer = ARENA_NEW(builder->arena, uint32_t, words);
    for (size_t o = 0; o < objects; o++)
        buffer[LIST_HEADER_WORDS * o] = buffer[LIST_HEADER_WORDS * o + 1] =
            (uint32_t)(LIST_HEADER_WORDS * objects + DECALS_AN_OBJECT * o);
    uint32_t overflowed = 0;
    for (uint32_t d = 0; d < builder->visible_count; d++) {
        const Decal *decal = builder->visible[d].decal;
        const Bounds bounds = decal_bounds_at(decal, builder->view->seconds);
        bool lost = false;
        for (size_t o = 0; o < objects; o++) {
            if (!decal_may_touch(decal, &scene->objects[o]) ||
                !bounds_overlap(&bounds, &scene->objects[o].bounds))
                continue;
            uint32_t *header = buffer + LIST_HEADER_WORDS * o;
            if (header[1] - header[0] == DECALS_AN_OBJECT)
                lost = true;
            else
                buffer[header[1]++] = d;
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
