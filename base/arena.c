#include "base/arena.h"

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Every allocation is a block of its own, so that sanitizers see overruns and arrays can grow in place.
typedef struct ArenaBlock {
    struct ArenaBlock *older;
    struct ArenaBlock *newer;
    size_t size, capacity;
    max_align_t items[];
} ArenaBlock;

static _Noreturn void out_of_memory(size_t count, size_t size) {
    fprintf(stderr, "decalbench: out of memory (%zu items of %zu bytes were needed)\n", count, size);
    _Exit(EXIT_BAD_INPUT);
}

static size_t bytes_for(size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / 4 / size)
        out_of_memory(count, size);
    return count * size;
}

static ArenaBlock *block_of(void *items) {
    return (ArenaBlock *)((char *)items - offsetof(ArenaBlock, items));
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    const size_t bytes = bytes_for(count, size);
    ArenaBlock *block = calloc(1, sizeof *block + bytes);
    if (!block)
        out_of_memory(count, size);
    block->size = block->capacity = bytes;
    block->older = arena->newest;
    if (block->older)
        block->older->newer = block;
    arena->newest = block;
    return block->items;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_alloc(arena, count, size);
    if (count > 0)
        memcpy(copy, items, count * size);
    return copy;
}

static void *reallocate(Arena *arena, ArenaBlock *block, size_t capacity) {
    block = realloc(block, sizeof *block + capacity);
    if (!block)
        out_of_memory(capacity, 1);
    block->capacity = capacity;
    if (block->older)
        block->older->newer = block;
    if (block->newer)
        block->newer->older = block;
    else
        arena->newest = block;
    return block->items;
}

void *arena_reserve(Arena *arena, void *items, size_t count, size_t size) {
    if (!items)
        return arena_alloc(arena, count, size);
    ArenaBlock *block = block_of(items);
    const size_t needed = bytes_for(count, size);
    block->size = MAX(block->size, needed);
    if (needed <= block->capacity)
        return items;
    return reallocate(arena, block, MAX(needed, block->capacity + block->capacity / 2));
}

void *arena_shrink(Arena *arena, void *items, size_t bytes) {
    ArenaBlock *block = block_of(items);
    block->size = MIN(block->size, bytes);
    return reallocate(arena, block, block->size);
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}

Allocations arena_allocations(const Arena *arena, Arena *scratch) {
    Allocations all = {0};
    for (ArenaBlock *block = arena->newest; block; block = block->older)
        ARENA_PUSH(scratch, all.items, all.count, (Allocation){(char *)block->items, block->size});
    return all;
}

void arena_release(Arena *arena, void *items) {
    ArenaBlock *block = block_of(items);
    if (block->older)
        block->older->newer = block->newer;
    *(block->newer ? &block->newer->older : &arena->newest) = block->older;
    free(block);
}
