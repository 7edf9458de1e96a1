// Opens the files and generated images that a scene names, each once, and hashes what it reads.
#pragma once

#include "scenes/light/atlas.h"
#include "scenes/progress.h"

enum { MAX_TEXTURES = 4096 };
#define MAX_ASSET_BYTES ((size_t)2047 << 20)
#define MAX_TEXTURE_BYTES ((size_t)4096 << 20)

typedef struct Assets {
    Arena *arena;   // the scene's
    Arena *scratch; // freed when the scene is loaded
    Scene *scene;   // receives the textures and the hash
    Progress *progress;
    bool *corrected;
    Text *files_read; // as in SceneRequest
} Assets;

bool assets_read_file(const Assets *assets, Arena *arena, const char *path, Text *contents, Error *error);
// Notes that release 0.1 drew these same files otherwise. The scene's hash then changes, so that its
// baselines are not compared with another picture.
void assets_mark_corrected(const Assets *assets);

// The images that regions have been cut from, so that each is decoded once.
typedef struct AtlasCache {
    Arena arena;
    Strings paths;
    Image *images;
} AtlasCache;

typedef struct TextureRequest {
    const char *path;    // a file, a "builtin:" name, or null for no texture
    const Text *encoded; // if not null, the image file's bytes, and `path` only names it
    TextureUse use;
    TextureSampler sampler;
    bool *unreadable;    // if not null, set when the failure is that of reading or decoding the image
    const float *region; // if not null, only this part, u0 v0 u1 v1, to the nearest whole texels
    AtlasCache *atlases; // needed with a region
} TextureRequest;

// An index into the scene's textures. It is left as it is for a null path.
bool assets_texture(const Assets *assets, TextureRequest request, int32_t *index, Error *error);
// In the scratch arena.
bool assets_lightmap(const Assets *assets, const char *path, LightmapAtlas *lightmap, Error *error);
