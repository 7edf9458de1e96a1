// A tree of structs, moved out of its arena into memory that other processes can map. Large arrays then exist
// once, however many processes read them: only the pages that hold pointers become each process's own.
#pragma once

#include "base/arena.h"
#include "base/error.h"

// Where the tree's pointers are: `PointerList list = {arena}`, with the arena that holds the tree.
typedef struct PointerList {
    Arena *arena;
    struct ListedPointer *items;
    size_t count;
} PointerList;

// Each takes a pointer's address. It must be null, or point anywhere into an allocation of the arena.
// One that is listed twice counts once.
void list_pointer(PointerList *list, const void *pointer);
// These may also point outside the arena, as at a literal.
void list_bytes(PointerList *list, const void *pointer, size_t length);
void list_string(PointerList *list, const char *const *pointer);

typedef struct Snapshot {
    const void *root; // null if there is none
    int file;         // for process_start
    void *mapping;
    size_t size;
} Snapshot;

// Keeps what `root` and the listed pointers reach, and empties the arena, even after a failure. It fails if
// it comes upon a pointer that is not listed.
bool snapshot_make(PointerList *list, const void *root, Snapshot *snapshot, Error *error);
// The snapshot takes the file over.
bool snapshot_open(int file, Snapshot *snapshot, Error *error);
// A zeroed one holds nothing.
void snapshot_close(Snapshot *snapshot);
