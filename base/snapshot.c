// The file is a header, the allocations with offsets in place of their pointers, and a table of those places:
// the relocations of a program loader.
#include "base/snapshot.h"

#include "base/os.h"

#include <assert.h>
#include <errno.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

// An array's items are alike, so a pointer that was overlooked shows among the first of them.
enum { SEARCHED_BYTES = 4096 };
enum { MAX_WRITE_BYTES = 1 << 30 };

typedef struct ListedPointer {
    char *place;
    size_t length; // of its target, if that may be outside the arena
} ListedPointer;

typedef struct Header {
    size_t size, root, table, pointer_count;
} Header;

typedef struct Writer {
    Allocations blocks; // by address
    size_t *offsets;    // of each in the file; 0 if nothing reaches it
    size_t size;
} Writer;

static char *pointer_at(const char *place) {
    char *target = NULL;
    memcpy(&target, place, sizeof target);
    return target;
}

void list_bytes(PointerList *list, const void *pointer, size_t length) {
    if (pointer_at(pointer))
        ARENA_PUSH(list->arena, list->items, list->count, (ListedPointer){(char *)pointer, length});
}

void list_pointer(PointerList *list, const void *pointer) {
    list_bytes(list, pointer, SIZE_MAX);
}

void list_string(PointerList *list, const char *const *pointer) {
    list_bytes(list, pointer, *pointer ? strlen(*pointer) + 1 : 0);
}

static int by_address(const void *left, const void *right) {
    const uintptr_t a = (uintptr_t)((const Allocation *)left)->bytes;
    const uintptr_t b = (uintptr_t)((const Allocation *)right)->bytes;
    return (a > b) - (a < b);
}

// An allocation's end counts as inside it, since an empty array is nothing else.
static int against_block(const void *address, const void *element) {
    const Allocation *block = element;
    const uintptr_t start = (uintptr_t)block->bytes;
    return ((uintptr_t)address > start + block->size) - ((uintptr_t)address < start);
}

static const Allocation *block_holding(Allocations blocks, const void *address) {
    return address ? bsearch(address, blocks.items, blocks.count, sizeof *blocks.items, against_block) : NULL;
}

static int by_place(const void *left, const void *right) {
    const uintptr_t a = (uintptr_t)((const ListedPointer *)left)->place;
    const uintptr_t b = (uintptr_t)((const ListedPointer *)right)->place;
    return (a > b) - (a < b);
}

static void drop_repeats(PointerList *list) {
    if (list->count == 0)
        return;
    qsort(list->items, list->count, sizeof *list->items, by_place);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++)
        if (list->items[i].place != list->items[kept - 1].place)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static Allocations sorted_blocks(const Arena *arena, Arena *scratch) {
    const Allocations blocks = arena_allocations(arena, scratch);
    qsort(blocks.items, blocks.count, sizeof *blocks.items, by_address);
    return blocks;
}

static void copy_outside_targets(const PointerList *list, Arena *scratch) {
    const Allocations blocks = sorted_blocks(list->arena, scratch);
    for (const ListedPointer *pointer = list->items; pointer < list->items + list->count; pointer++) {
        const char *target = pointer_at(pointer->place);
        if (block_holding(blocks, target))
            continue;
        assert(pointer->length != SIZE_MAX);
        target = arena_copy(list->arena, target, pointer->length, 1);
        memcpy(pointer->place, &target, sizeof target);
    }
}

static size_t aligned(size_t size) {
    return (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
}

// Gives its allocation a place in the file, if it has none yet.
static size_t offset_of(Writer *writer, const char *address) {
    const Allocation *block = block_holding(writer->blocks, address);
    assert(block);
    size_t *offset = &writer->offsets[block - writer->blocks.items];
    if (*offset == 0) {
        *offset = writer->size;
        writer->size += aligned(block->size);
    }
    return *offset + (size_t)(address - block->bytes);
}

// The listed pointers are offsets by now, so an allocation's address can only be one that was left out.
static bool check_for_unlisted(const Writer *writer, Error *error) {
    for (size_t i = 0; i < writer->blocks.count; i++) {
        const Allocation *block = &writer->blocks.items[i];
        const size_t searched = writer->offsets[i] ? MIN(block->size, SEARCHED_BYTES) : 0;
        for (size_t at = 0; at + sizeof(char *) <= searched; at += sizeof(char *)) {
            const char *word = pointer_at(block->bytes + at);
            // Where the heap lies low, as under Wine, a count or an offset could pass for an address.
            const Allocation *target =
                (uintptr_t)word > UINT32_MAX ? block_holding(writer->blocks, word) : NULL;
            if (target && target->bytes == word)
                return FAIL_AS(error, ERROR_FAILED,
                               "the pointer at byte %zu of an allocation of %zu is not in the PointerList",
                               at, block->size);
        }
    }
    return true;
}

static bool write_at(int file, size_t offset, const void *bytes, size_t length) {
    if (lseek(file, (off_t)offset, SEEK_SET) < 0)
        return false;
    for (size_t done = 0; done < length;) {
        const ssize_t count =
            write(file, (const char *)bytes + done, (unsigned)MIN(length - done, MAX_WRITE_BYTES));
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

// Writes an allocation from its end, a piece at a time, and frees each piece, so that the tree is never in
// memory twice. `untrimmed` counts the freed bytes that the C library may still hold.
static bool move_to_file(Arena *arena, Allocation block, int file, size_t offset, size_t *untrimmed) {
    enum { PIECE_BYTES = 8 << 20 };
    do {
        const size_t piece = MIN(block.size, PIECE_BYTES);
        block.size -= piece;
        if (offset != 0 && !write_at(file, offset + block.size, block.bytes + block.size, piece))
            return false;
        if (block.size > 0)
            block.bytes = arena_shrink(arena, block.bytes, block.size);
        else
            arena_release(arena, block.bytes);
        *untrimmed += piece;
        if (*untrimmed >= PIECE_BYTES) {
            os_trim_heap();
            *untrimmed = 0;
        }
    } while (block.size > 0);
    return true;
}

static bool write_file(Arena *arena, const Writer *writer, const Header *header, const size_t *table,
                       int *file, Error *error) {
    *file = os_memory_file();
    bool written = *file >= 0 && ftruncate(*file, (off_t)header->size) == 0 &&
                   write_at(*file, 0, header, sizeof *header) &&
                   write_at(*file, header->table, table, header->pointer_count * sizeof *table);
    size_t untrimmed = 0;
    for (size_t i = 0; i < writer->blocks.count && written; i++)
        written = move_to_file(arena, writer->blocks.items[i], *file, writer->offsets[i], &untrimmed);
    if (written)
        return true;
    error_set(error, ERROR_INPUT, "cannot write %zu bytes to shared memory: %s", header->size,
              strerror(errno));
    if (*file >= 0)
        close(*file);
    return false;
}

bool snapshot_make(PointerList *list, const void *root, Snapshot *snapshot, Error *error) {
    Arena scratch = {0};
    drop_repeats(list);
    copy_outside_targets(list, &scratch);
    Writer writer = {sorted_blocks(list->arena, &scratch), .size = aligned(sizeof(Header))};
    writer.offsets = ARENA_NEW(&scratch, size_t, writer.blocks.count);
    size_t *table = ARENA_NEW(&scratch, size_t, list->count);
    Header header = {.root = offset_of(&writer, root), .pointer_count = list->count};
    for (size_t i = 0; i < list->count; i++) {
        char *place = list->items[i].place;
        const size_t target = offset_of(&writer, pointer_at(place));
        table[i] = offset_of(&writer, place);
        memcpy(place, &target, sizeof target);
    }
    header.table = writer.size;
    header.size = header.table + list->count * sizeof *table;
    int file = -1;
    const bool written =
        check_for_unlisted(&writer, error) && write_file(list->arena, &writer, &header, table, &file, error);
    arena_free(&scratch);
    arena_free(list->arena);
    return written && snapshot_open(file, snapshot, error);
}

bool snapshot_open(int file, Snapshot *snapshot, Error *error) {
    Header header = {0};
    uv_fs_t request;
    const uv_buf_t room = uv_buf_init((char *)&header, sizeof header);
    char *bytes = uv_fs_read(NULL, &request, file, &room, 1, 0, NULL) == sizeof header
                      ? os_map_copy(file, header.size)
                      : NULL;
    uv_fs_req_cleanup(&request);
    if (!bytes) {
        error_set(error, ERROR_INPUT, "cannot map %zu bytes of shared memory: %s", header.size,
                  strerror(errno));
        close(file);
        return false;
    }
    const size_t *table = (const void *)(bytes + header.table);
    for (size_t i = 0; i < header.pointer_count; i++) {
        size_t offset = 0;
        memcpy(&offset, bytes + table[i], sizeof offset);
        const char *target = bytes + offset;
        memcpy(bytes + table[i], &target, sizeof target);
    }
    *snapshot = (Snapshot){bytes + header.root, file, bytes, header.size};
    return true;
}

void snapshot_close(Snapshot *snapshot) {
    if (snapshot->root) {
        os_unmap(snapshot->mapping, snapshot->size);
        close(snapshot->file);
    }
    *snapshot = (Snapshot){0};
}
