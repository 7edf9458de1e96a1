#include "scenes/model/assimp/hidden.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define PIVOT_MARK "_$AssimpFbx$_"

double metadata_number_or(const struct aiMetadata *metadata, const char *key, double fallback) {
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &metadata->mValues[i];
        if (!string_equal(metadata->mKeys[i].data, key))
            continue;
        if (entry->mType == AI_BOOL)
            return *(const bool *)entry->mData;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return fallback;
}

size_t node_name_length(const struct aiNode *node) {
    const char *mark = strstr(node->mName.data, PIVOT_MARK);
    return mark ? (size_t)(mark - node->mName.data) : strlen(node->mName.data);
}

// The file's own node, below those for its pivots.
static const struct aiNode *below_pivots(const struct aiNode *node) {
    while (strstr(node->mName.data, PIVOT_MARK) && node->mNumChildren == 1)
        node = node->mChildren[0];
    return node;
}

// Unreal's prefixes, after any Maya namespace, and Godot's suffixes.
static bool is_collision(const char *name) {
    static const char *const prefixes[] = {"UCX_", "UBX_", "USP_", "UCP_", "MCDCX_"};
    const char *colon = strrchr(name, ':');
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (string_starts_with(colon ? colon + 1 : name, prefixes[i]))
            return true;
    return string_ends_with_nocase(name, "-colonly") || string_ends_with_nocase(name, "-convcolonly");
}

// The N of a name that ends in "_LODN", as Unity has them, or -1. `stem` is the length before N.
static long lod_level(const char *name, size_t *stem) {
    const size_t length = strlen(name);
    for (*stem = length; *stem > 0 && isdigit((unsigned char)name[*stem - 1]);)
        --*stem;
    bool marked = *stem >= 4 && *stem < length;
    for (size_t i = 0; i < 4 && marked; i++)
        marked = toupper((unsigned char)name[*stem - 4 + i]) == "_LOD"[i];
    return marked ? strtol(name + *stem, NULL, 10) : -1;
}

static bool has_finer_sibling(const struct aiNode *parent, const char *name) {
    size_t stem = 0;
    const long level = lod_level(name, &stem);
    for (unsigned i = 0; level > 0 && i < parent->mNumChildren; i++) {
        const char *other = below_pivots(parent->mChildren[i])->mName.data;
        size_t other_stem = 0;
        const long other_level = strncmp(name, other, stem) == 0 ? lod_level(other, &other_stem) : -1;
        if (other_level >= 0 && other_level < level && other_stem == stem)
            return true;
    }
    return false;
}

static bool is_lod_group(const struct aiNode *node, const Strings *lod_groups) {
    for (size_t i = 0; i < lod_groups->count; i++)
        if (string_equal(node->mName.data, lod_groups->items[i]))
            return true;
    return false;
}

Hidden child_hidden(const struct aiNode *parent, unsigned child, const Strings *lod_groups) {
    const struct aiNode *node = below_pivots(parent->mChildren[child]);
    if (strstr(parent->mName.data, PIVOT_MARK))
        return NOT_HIDDEN; // it was judged at the top of its pivots
    if (is_collision(node->mName.data))
        return HIDDEN_COLLISION;
    if (has_finer_sibling(parent, node->mName.data))
        return HIDDEN_LOD;
    // A group's levels run from fine to coarse, unless their names say otherwise. Which of them is visible
    // tells only where the artist's camera stood.
    size_t stem = 0;
    if (is_lod_group(parent, lod_groups))
        return child == 0 || lod_level(node->mName.data, &stem) == 0 ? NOT_HIDDEN : HIDDEN_LOD;
    const bool visible = metadata_number_or(node->mMetaData, "Visibility", 1) > 0 &&
                         metadata_number_or(node->mMetaData, "Show", 1) > 0;
    return visible ? NOT_HIDDEN : HIDDEN_NODE;
}
