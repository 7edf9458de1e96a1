#include "harness/render/draws/pairing.h"

enum { DECALS_AN_OBJECT = 8 };

// Returns how many decals found some object full.
static uint32_t pair_all(const DrawListBuilder *builder, DecalLists *lists, uint8_t *paired) {
    const Scene *scene = builder->pipeline_set->scene;
    uint32_t overflowed = 0;
    for (uint32_t d = 0; d < builder->visible_count; d++) {
        const Decal *decal = builder->visible[d].decal;
        const Bounds bounds = decal_bounds_at(decal, builder->view->seconds);
        bool lost = false;
        for (size_t o = 0; o < scene->object_count; o++) {
            if (!(scene->objects[o].layers & decal->layers) ||
                !bounds_overlap(&bounds, &scene->objects[o].bounds))
                continue;
            if (paired[o] == DECALS_AN_OBJECT) {
                lost = true;
                continue;
            }
            paired[o]++;
            lists_add(lists, o, d);
        }
        overflowed += lost;
    }
    return overflowed;
}

bool pair_decals(DrawListBuilder *builder) {
    const size_t objects = builder->pipeline_set->scene->object_count;
    DecalLists lists = lists_start(builder, objects);
    // Every list gets room for eight, so one round of pairing is enough.
    for (size_t o = 0; o < objects; o++)
        lists.cursors[o] = DECALS_AN_OBJECT;
    if (!lists_lay_out(builder, &lists))
        return false;
    const uint32_t overflowed = pair_all(builder, &lists, ARENA_NEW(builder->arena, uint8_t, objects));
    // Close the gaps: a list ends where the next one starts.
    uint32_t end = lists.words[0];
    for (size_t o = 0; o < objects; o++) {
        const uint32_t start = lists.words[o];
        lists.words[o] = end;
        for (uint32_t i = start; i < lists.cursors[o]; i++)
            lists.words[end++] = lists.words[i];
    }
    lists.words[objects] = end;
    builder->draw_list->decals_drawn -= overflowed;
    if (overflowed > 0)
        builder->draw_list->note =
            string_format(builder->arena, "%u of %u decals in view overflowed some object's list of %d",
                          overflowed, builder->draw_list->decals_in_view, DECALS_AN_OBJECT);
    return true;
}
