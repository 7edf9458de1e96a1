#include "scenes/assets.h"

#include "base/file.h"
#include "scenes/generated/images.h"
#include "scenes/hash.h"
#include "scenes/paths.h"

#include <math.h>
#include <stb_image.h>
#include <string.h>

enum { LARGE_FILE_BYTES = 32 << 20 };

bool assets_read_file(const Assets *assets, Arena *arena, const char *path, Text *contents, Error *error) {
    *contents = (Text){.arena = arena};
    if (!file_read(path, MAX_ASSET_BYTES, contents, error))
        return false;
    if (assets->files_read)
        text_append(assets->files_read, path, strlen(path) + 1);
    assets->scene->source_hash = hash_bytes(assets->scene->source_hash, contents->bytes, contents->length);
    if (contents->length > LARGE_FILE_BYTES)
        progress_expect_long(assets->progress);
    progress_report(assets->progress, "read %s (%zu MiB)", path_file_name(path), contents->length >> 20);
    return true;
}

void assets_mark_corrected(const Assets *assets) {
    *assets->corrected = true;
}

// Reads the file, unless `file` holds it already. It stays empty for a generated image.
static bool open_image(const Assets *assets, Arena *arena, const char *path, Text *file, Image *image,
                       Error *error) {
    if (string_starts_with(path, BUILTIN_PREFIX))
        return generated_image(arena, path, image, error);
    return (file->bytes || assets_read_file(assets, arena, path, file, error)) &&
           (image_decode(arena, file->bytes, file->length, image, error) || FAIL_IN(error, "%s", path));
}

static size_t bytes_with_mips(size_t width, size_t height) {
    return width * height * 4 * 4 / 3;
}

static Image crop(Arena *arena, const Image *image, const float region[4]) {
    const uint32_t sides[2] = {image->width, image->height};
    uint32_t first[2];
    uint32_t count[2];
    for (size_t i = 0; i < 2; i++) {
        first[i] = MIN((uint32_t)lround((double)region[i] * sides[i]), sides[i] - 1);
        count[i] = MAX((uint32_t)lround((double)region[2 + i] * sides[i]), first[i] + 1) - first[i];
    }
    const Image part = image_new(arena, count[0], count[1]);
    for (size_t y = 0; y < part.height; y++)
        memcpy(part.rgba + 4 * y * part.width, image->rgba + 4 * ((first[1] + y) * image->width + first[0]),
               (size_t)4 * part.width);
    return part;
}

static bool open_region(const Assets *assets, Arena *arena, const TextureRequest *request, Image *image,
                        Error *error) {
    AtlasCache *cache = request->atlases;
    size_t i = 0;
    while (i < cache->paths.count && !string_equal(cache->paths.items[i], request->path))
        i++;
    if (i == cache->paths.count) {
        cache->images = arena_reserve(&cache->arena, cache->images, i + 1, sizeof *cache->images);
        if (!open_image(assets, &cache->arena, request->path, &(Text){0}, &cache->images[i], error))
            return false;
        ARENA_PUSH(&cache->arena, cache->paths.items, cache->paths.count, request->path);
    }
    *image = crop(arena, &cache->images[i], request->region);
    return true;
}

static bool fits(const Scene *scene, const Image *image, Error *error) {
    if (scene->texture_count >= MAX_TEXTURES)
        return FAIL(error, "past the limit of %d textures", MAX_TEXTURES);
    size_t bytes = bytes_with_mips(image->width, image->height);
    for (size_t i = 0; i < scene->texture_count; i++)
        bytes += bytes_with_mips(scene->textures[i].levels[0].width, scene->textures[i].levels[0].height);
    if (bytes > MAX_TEXTURE_BYTES)
        return FAIL(error, "the scene's textures are past the limit of %zu MiB", MAX_TEXTURE_BYTES >> 20);
    return true;
}

static bool find_or_add(const Assets *assets, Arena *scratch, const TextureRequest *request, int32_t *index,
                        Error *error) {
    Scene *scene = assets->scene;
    const float *region = request->region;
    const char *name = region ? string_format(scratch, "%s [%.7g, %.7g, %.7g, %.7g]", request->path,
                                              region[0], region[1], region[2], region[3])
                              : request->path;
    for (*index = 0; (size_t)*index < scene->texture_count; ++*index) {
        const Texture *known = &scene->textures[*index];
        if (known->use == request->use && sampler_equal(known->sampler, request->sampler) &&
            string_equal(known->name, name))
            return true;
    }
    Text file = request->encoded ? *request->encoded : (Text){0};
    Image image;
    progress_report(assets->progress, "reading textures: %zu so far", scene->texture_count);
    const bool decoded = region ? open_region(assets, scratch, request, &image, error)
                                : open_image(assets, scratch, request->path, &file, &image, error);
    if (request->unreadable)
        *request->unreadable = !decoded;
    if (!decoded)
        return false;
    if (!fits(scene, &image, error))
        return FAIL_IN(error, "%s", name);
    ARENA_PUSH(assets->arena, scene->textures, scene->texture_count,
               texture_make(assets->arena, name, &image, request->use, request->sampler));
    return true;
}

bool assets_texture(const Assets *assets, TextureRequest request, int32_t *index, Error *error) {
    Arena scratch = {0};
    const bool opened = !request.path || find_or_add(assets, &scratch, &request, index, error);
    arena_free(&scratch);
    return opened;
}

static void decode_light(const Text *file, const Image *image, vec3s *texels) {
    const size_t count = (size_t)image->width * image->height;
    const stbi_uc *bytes = (const stbi_uc *)file->bytes;
    int side = 0;
    float *linear = bytes && stbi_is_hdr_from_memory(bytes, (int)file->length)
                        ? stbi_loadf_from_memory(bytes, (int)file->length, &side, &side, NULL, 3)
                        : NULL;
    for (size_t i = 0; i < count; i++)
        for (size_t c = 0; c < 3; c++)
            texels[i].raw[c] =
                linear ? linear[3 * i + c] : linear_from_srgb((float)image->rgba[4 * i + c] / 255);
    stbi_image_free(linear);
}

bool assets_lightmap(const Assets *assets, const char *path, LightmapAtlas *lightmap, Error *error) {
    Arena scratch = {0};
    Text file = {0};
    Image image;
    const bool opened = open_image(assets, &scratch, path, &file, &image, error) &&
                        (MAX(image.width, image.height) <= ATLAS_MAX_SIDE ||
                         FAIL(error, "%s: %ux%u is past the limit of %d texels a side for a lightmap", path,
                              image.width, image.height, ATLAS_MAX_SIDE));
    if (opened) {
        *lightmap = (LightmapAtlas){image.width, image.height,
                                    ARENA_NEW(assets->scratch, vec3s, (size_t)image.width * image.height)};
        decode_light(&file, &image, lightmap->texels);
    }
    arena_free(&scratch);
    return opened;
}
