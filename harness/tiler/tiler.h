// Profiles of GPUs for the bandwidth model. The built-in ones are the files in profiles/.
#pragma once

#include "base/text.h"

#define TILER_DEFAULT "mali-256"

typedef enum TileSizing {
    TILES_HALVED, // the largest tile, halved until the attachments fit
    TILES_FITTED, // the fewest tiles that fit and cover the image
    TILES_NONE,   // an immediate-mode GPU: every attachment lives in memory
} TileSizing;

// What happens to a render pass with more than `color_bits`.
typedef enum Overflow {
    OVERFLOW_SPLIT, // its subpasses become render passes
    OVERFLOW_SPILL, // the attachments that do not fit live in memory
} Overflow;

// How a game on this GPU is taken to store its textures.
typedef struct TextureCompression {
    const char *name;
    double texel_bits;
} TextureCompression;

typedef struct Tiler {
    const char *name;
    const char *description; // one line
    TileSizing sizing;
    uint32_t tile_width, tile_height; // the largest
    uint32_t tile_bytes;              // on-chip storage for one tile
    bool depth_shares_tile;           // depth counts against tile_bytes
    uint32_t color_bits;              // for one sample; 0 for no limit
    Overflow overflow;
    // Memory traffic that binning adds, reads and writes together.
    uint32_t vertex_bytes, triangle_bytes;
    bool bins_varyings;      // varyings are written out and read back too
    bool refetches_vertices; // rendering reads every vertex's attributes again
    double culled_share;     // of triangles and their varyings, where faces are culled
    const TextureCompression *textures;
    double compression_saving; // the most that framebuffer compression saves, 0 to 1
    double milliwatts_per_gb_s;
} Tiler;

// `name` is a built-in profile, or the path of a profile file if it ends in ".json".
bool tiler_find(Arena *arena, const char *name, Tiler *tiler, Error *error);
Strings tiler_builtin_names(Arena *arena);
