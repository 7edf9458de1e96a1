#include "harness/render/draws/builder.h"

// The least that Vulkan promises for one storage buffer.
enum { MAX_LIST_WORDS = (1 << 27) / sizeof(uint32_t) };

DecalLists lists_start(DrawListBuilder *builder, size_t list_count) {
    return (DecalLists){NULL, ARENA_NEW(builder->arena, uint32_t, list_count), list_count};
}

void lists_add(DecalLists *lists, size_t list, uint32_t visible_index) {
    if (lists->words)
        lists->words[lists->cursors[list]] = visible_index;
    lists->cursors[list]++;
}

bool lists_lay_out(DrawListBuilder *builder, DecalLists *lists) {
    size_t total = lists->list_count + 1;
    for (size_t i = 0; i < lists->list_count; i++)
        total += lists->cursors[i];
    if (total > MAX_LIST_WORDS)
        return FAIL(builder->error, "its decal lists need %zu entries, past the limit of %d", total,
                    MAX_LIST_WORDS);
    lists->words = ARENA_NEW(builder->arena, uint32_t, total);
    lists->words[0] = (uint32_t)lists->list_count + 1;
    for (size_t i = 0; i < lists->list_count; i++) {
        lists->words[i + 1] = lists->words[i] + lists->cursors[i];
        lists->cursors[i] = lists->words[i];
    }
    builder->draw_list->buffers[BUFFER_LISTS] = (Bytes){lists->words, total * sizeof(uint32_t)};
    return true;
}
