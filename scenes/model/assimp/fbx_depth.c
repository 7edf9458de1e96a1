#include "scenes/model/assimp/fbx_depth.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_RECORD_AT = 27, WIDE_OFFSETS_FROM = 7500 };

typedef struct Link {
    uint64_t parent, child;
} Link;

typedef struct Hierarchy {
    Arena *arena;
    Link *links; // between objects of any kind
    size_t link_count;
    uint64_t *nodes; // the ids of the objects that are nodes
    size_t node_count;
    size_t visits;
} Hierarchy;

static uint64_t little_endian(const char *bytes, size_t count) {
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++)
        value |= (uint64_t)(uint8_t)bytes[i] << (8 * i);
    return value;
}

// A node's first property is its id. A connection's are "OO", the child's id and the parent's.
static void take_record(Hierarchy *hierarchy, const char *name, size_t name_length, size_t property_bytes) {
    static const char kind[] = "S\x02\0\0\0OO";
    const char *values = name + name_length;
    if (name_length == 5 && memcmp(name, "Model", 5) == 0 && property_bytes >= 9)
        ARENA_PUSH(hierarchy->arena, hierarchy->nodes, hierarchy->node_count, little_endian(values + 1, 8));
    if (name_length == 1 && *name == 'C' && property_bytes >= 25 &&
        memcmp(values, kind, sizeof kind - 1) == 0)
        ARENA_PUSH(hierarchy->arena, hierarchy->links, hierarchy->link_count,
                   (Link){little_endian(values + 17, 8), little_endian(values + 8, 8)});
}

// A record is its end, the count and the bytes of its properties, its name, those properties, then its
// children. Damage is left for assimp to name.
static bool scan_binary(const Text *file, size_t word, Hierarchy *hierarchy) {
    uint64_t ends[MAX_NODE_DEPTH];
    size_t depth = 0;
    for (size_t at = FIRST_RECORD_AT; at + 3 * word < file->length;) {
        const char *header = file->bytes + at;
        const uint64_t end = little_endian(header, word);
        const uint64_t property_bytes = little_endian(header + 2 * word, word);
        const size_t name_length = (uint8_t)header[3 * word];
        while (depth > 0 && ends[depth - 1] <= at)
            depth--;
        at += 3 * word + 1 + name_length;
        if (at > file->length || property_bytes > file->length - at || (end == 0 && depth == 0))
            break;
        if (depth == MAX_NODE_DEPTH)
            return false;
        take_record(hierarchy, header + 3 * word + 1, name_length, property_bytes);
        ends[depth++] = end;
        at += property_bytes;
    }
    return true;
}

// Reads the number after any separators, and moves past it.
static uint64_t next_id(const char **at) {
    char *end = NULL;
    const uint64_t id = strtoull(*at + strspn(*at, ", \t\r\n"), &end, 10);
    *at = end;
    return id;
}

static bool scan_text(const Text *file, Hierarchy *hierarchy) {
    const char *start = text_string(file);
    size_t depth = 0;
    for (const char *at = start; *at && depth <= MAX_NODE_DEPTH;) {
        if (string_starts_with(at, "\"OO\"")) {
            at += strlen("\"OO\"");
            const uint64_t child = next_id(&at);
            const Link link = {next_id(&at), child};
            ARENA_PUSH(hierarchy->arena, hierarchy->links, hierarchy->link_count, link);
        } else if (string_starts_with(at, "Model:")) {
            at += strlen("Model:");
            const uint64_t id = next_id(&at);
            ARENA_PUSH(hierarchy->arena, hierarchy->nodes, hierarchy->node_count, id);
        } else {
            depth += *at == '{';
            depth -= *at == '}' && depth > 0;
            if (*at == '"' || *at == ';')
                at += 1 + strcspn(at + 1, *at == '"' ? "\"" : "\r\n");
            at += *at != '\0';
            at += strcspn(at, "{}\";M");
        }
    }
    return depth <= MAX_NODE_DEPTH;
}

// Of ids, and of links by their parents.
static int compare_ids(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static bool descend(Hierarchy *hierarchy, uint64_t parent, int depth) {
    if (depth > MAX_NODE_DEPTH || ++hierarchy->visits > MAX_NODES)
        return false;
    const Link *link = bsearch(&parent, hierarchy->links, hierarchy->link_count, sizeof *link, compare_ids);
    while (link && link > hierarchy->links && link[-1].parent == parent)
        link--;
    for (; link && link < hierarchy->links + hierarchy->link_count && link->parent == parent; link++)
        if (bsearch(&link->child, hierarchy->nodes, hierarchy->node_count, sizeof link->child, compare_ids) &&
            !descend(hierarchy, link->child, depth + 1))
            return false;
    return true;
}

bool fbx_check_depth(const Text *file, size_t binary_version, Error *error) {
    Arena scratch = {0};
    Hierarchy hierarchy = {&scratch};
    bool shallow = binary_version > 0
                       ? scan_binary(file, binary_version >= WIDE_OFFSETS_FROM ? 8 : 4, &hierarchy)
                       : scan_text(file, &hierarchy);
    if (shallow && hierarchy.links && hierarchy.nodes) {
        qsort(hierarchy.links, hierarchy.link_count, sizeof *hierarchy.links, compare_ids);
        qsort(hierarchy.nodes, hierarchy.node_count, sizeof *hierarchy.nodes, compare_ids);
        shallow = descend(&hierarchy, 0, 0);
    }
    arena_free(&scratch);
    return shallow || FAIL(error, "its nodes form a loop, or are past the limit of %d, nested %d deep",
                           MAX_NODES, MAX_NODE_DEPTH);
}
