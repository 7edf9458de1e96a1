#include "harness/tiler/tiler.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/image.h"
#include "base/json.h"

extern const EmbeddedFolder tiler_files;

enum {
    MAX_FILE_BYTES = 1 << 16,
    MAX_TILE_BYTES = 1 << 30,
    MAX_COLOR_BITS = 1 << 16,
    MAX_BINNING_BYTES = 1024
};
static const double max_milliwatts_per_gb_s = 10000;
// Arm's rule of thumb.
static const double default_milliwatts_per_gb_s = 100;

// An ASTC or BC7 block has 128 bits, and one of BC1 or ETC2 RGB has 64. The first is the default.
static const TextureCompression compressions[] = {
    {"none", 32},
    {"astc-4x4", 128.0 / 16},
    {"astc-5x5", 128.0 / 25},
    {"astc-6x6", 128.0 / 36},
    {"astc-8x8", 128.0 / 64},
    {"etc2-rgb", 64.0 / 16},
    {"etc2-rgba", 128.0 / 16},
    {"bc1", 64.0 / 16},
    {"bc7", 128.0 / 16},
};

static bool read_texture_compression(Json json, Tiler *tiler, Error *error) {
    const char *names[COUNT_OF(compressions)];
    for (size_t i = 0; i < COUNT_OF(compressions); i++)
        names[i] = compressions[i].name;
    size_t index = 0;
    const bool read = json_to_choice(json, "texture compression", names, COUNT_OF(names), &index, error);
    tiler->textures = &compressions[index];
    return read;
}

static bool read_storage(const Json *root, Tiler *tiler, Error *error) {
    static const char *const overflows[] = {[OVERFLOW_SPLIT] = "split", [OVERFLOW_SPILL] = "spill"};
    const Json tile = json_member(root, "tile");
    const Json tile_bytes = json_member(root, "tile_bytes");
    size_t overflow = OVERFLOW_SPLIT;
    const bool read =
        json_require(tile, error) && json_expect_array(tile, 2, 2, error) &&
        json_to_count(json_item(&tile, 0), 1, IMAGE_MAX_SIDE, &tiler->tile_width, error) &&
        json_to_count(json_item(&tile, 1), 1, IMAGE_MAX_SIDE, &tiler->tile_height, error) &&
        json_require(tile_bytes, error) &&
        json_to_count(tile_bytes, 1, MAX_TILE_BYTES, &tiler->tile_bytes, error) &&
        json_to_bool(json_member(root, "depth_shares_tile"), &tiler->depth_shares_tile, error) &&
        json_to_count(json_member(root, "color_bits"), 0, MAX_COLOR_BITS, &tiler->color_bits, error) &&
        json_to_choice(json_member(root, "overflow"), "overflow", overflows, COUNT_OF(overflows), &overflow,
                       error);
    tiler->overflow = (Overflow)overflow;
    return read;
}

static bool read_costs(const Json *root, Tiler *tiler, Error *error) {
    return json_to_count(json_member(root, "vertex_bytes"), 0, MAX_BINNING_BYTES, &tiler->vertex_bytes,
                         error) &&
           json_to_count(json_member(root, "triangle_bytes"), 0, MAX_BINNING_BYTES, &tiler->triangle_bytes,
                         error) &&
           json_to_bool(json_member(root, "bins_varyings"), &tiler->bins_varyings, error) &&
           json_to_bool(json_member(root, "refetches_vertices"), &tiler->refetches_vertices, error) &&
           json_to_number(json_member(root, "culled_share"), 0, 1, &tiler->culled_share, error) &&
           read_texture_compression(json_member(root, "texture_compression"), tiler, error) &&
           json_to_number(json_member(root, "compression_saving"), 0, 1, &tiler->compression_saving, error) &&
           json_to_number(json_member(root, "milliwatts_per_gb_s"), 0, max_milliwatts_per_gb_s,
                          &tiler->milliwatts_per_gb_s, error);
}

static bool read_tiler(Arena *arena, const Json *root, Tiler *tiler, Error *error) {
    static const char *const keys[] = {"description",
                                       "source",
                                       "sizing",
                                       "tile",
                                       "tile_bytes",
                                       "depth_shares_tile",
                                       "color_bits",
                                       "overflow",
                                       "vertex_bytes",
                                       "triangle_bytes",
                                       "bins_varyings",
                                       "refetches_vertices",
                                       "culled_share",
                                       "texture_compression",
                                       "compression_saving",
                                       "milliwatts_per_gb_s"};
    static const char *const sizings[] = {
        [TILES_HALVED] = "halved", [TILES_FITTED] = "fitted", [TILES_NONE] = "none"};
    size_t sizing = TILES_HALVED;
    if (!json_expect_object(*root, keys, COUNT_OF(keys), error) ||
        !json_to_string(arena, json_member(root, "description"), &tiler->description, error) ||
        !json_to_choice(json_member(root, "sizing"), "sizing", sizings, COUNT_OF(sizings), &sizing, error))
        return false;
    tiler->sizing = (TileSizing)sizing;
    return (sizing == TILES_NONE || read_storage(root, tiler, error)) && read_costs(root, tiler, error);
}

static bool parse_tiler(Arena *arena, const char *path, const char *bytes, size_t length, Tiler *tiler,
                        Error *error) {
    Json root;
    if (!json_parse(path, bytes, length, &root, error))
        return false;
    *tiler = (Tiler){.name = path_stem(arena, path),
                     .description = "a profile from a file",
                     .milliwatts_per_gb_s = default_milliwatts_per_gb_s};
    const bool read = read_tiler(arena, &root, tiler, error);
    json_release(&root);
    return read;
}

Strings tiler_builtin_names(Arena *arena) {
    Strings names = {0};
    for (size_t i = 0; i < tiler_files.count; i++)
        ARENA_PUSH(arena, names.items, names.count, path_stem(arena, tiler_files.files[i].name));
    return names;
}

bool tiler_find(Arena *arena, const char *name, Tiler *tiler, Error *error) {
    if (string_ends_with_nocase(name, ".json")) {
        Text contents = {.arena = arena};
        return file_read(name, MAX_FILE_BYTES, &contents, error) &&
               parse_tiler(arena, name, text_string(&contents), contents.length, tiler, error);
    }
    const Strings names = tiler_builtin_names(arena);
    size_t index = 0;
    if (!name_find("tiler", name, names.items, names.count, &index, error))
        return false;
    const EmbeddedFile *file = &tiler_files.files[index];
    return parse_tiler(arena, file->name, file->bytes, file->length, tiler, error);
}
