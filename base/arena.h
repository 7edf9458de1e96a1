// Memory grouped by lifetime. A zeroed Arena is empty. One thread uses an arena at a time.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct Arena {
    struct ArenaBlock *newest;
} Arena;

// Zeroed, and never null: readers refuse oversized input first, so exhaustion ends the process with a
// message.
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) __attribute__((returns_nonnull));

// Makes room for `count` items in an array of this arena (or null), growing it geometrically. The array may
// move, and the new room is not zeroed.
void *arena_reserve(Arena *arena, void *items, size_t count, size_t size) __attribute__((returns_nonnull));

// Appends to an array that is a pointer and a count. The value must not point into the array.
// NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers
#define ARENA_PUSH(arena, items, count, ...)                                          \
    ((items) = arena_reserve((arena), (items), (size_t)(count) + 1, sizeof *(items)), \
     (items)[(count)] = (__VA_ARGS__), (void)(count)++)
// NOLINTEND(bugprone-sizeof-expression)

// Frees everything; the arena is empty again.
void arena_free(Arena *arena);
// Frees all but the first `bytes` of an allocation, which may move.
void *arena_shrink(Arena *arena, void *items, size_t bytes) __attribute__((returns_nonnull));
// Frees one allocation ahead of the rest.
void arena_release(Arena *arena, void *items);

typedef struct Allocation {
    char *bytes;
    size_t size;
} Allocation;

typedef struct Allocations {
    Allocation *items;
    size_t count;
} Allocations;

// All that the arena holds, listed in another arena.
Allocations arena_allocations(const Arena *arena, Arena *scratch);
