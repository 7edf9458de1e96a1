#include "scenes/assets.h"

#include "base/file.h"
#include "scenes/generated/images.h"
#include "scenes/hash.h"
#include "scenes/paths.h"

#include <stb_image.h>
#include <string.h>

enum { LARGE_FILE_BYTES = 32 << 20 };

bool assets_read_file(const Assets *assets, Arena *arena, const char *path, Text *contents, Error *error) {
    *contents = (Text){.arena = arena};
    if (!file_read(path, MAX_ASSET_BYTES, contents, error))
        return false;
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

static uint32_t power_of_two_above(uint32_t side) {
    uint32_t power = 1;
    while (power < side)
        power *= 2;
    return power;
}

// Decal textures share an array whose every layer is as large as the largest.
static bool fits_decal_array(const Scene *scene, const Image *image, Error *error) {
    size_t layers = 1;
    uint32_t width = image->width;
    uint32_t height = image->height;
    for (size_t i = 0; i < scene->texture_count; i++) {
        if (texture_is_decals(&scene->textures[i])) {
            layers++;
            width = MAX(width, scene->textures[i].levels[0].width);
            height = MAX(height, scene->textures[i].levels[0].height);
        }
    }
    if (layers > MAX_DECAL_TEXTURES)
        return FAIL(error, "past the limit of %d decal textures and normal maps", MAX_DECAL_TEXTURES);
    width = power_of_two_above(width);
    height = power_of_two_above(height);
    const size_t bytes = layers * bytes_with_mips(width, height);
    return bytes <= MAX_DECAL_ARRAY_BYTES ||
           FAIL(error,
                "decal textures share one array, and %zu layers of %ux%u would take %zu MiB, past the limit "
                "of "
                "%zu MiB; shrink the largest",
                layers, width, height, bytes >> 20, MAX_DECAL_ARRAY_BYTES >> 20);
}

static bool fits(const Scene *scene, const Image *image, TextureUse use, Error *error) {
    if (scene->texture_count >= MAX_TEXTURES)
        return FAIL(error, "past the limit of %d textures", MAX_TEXTURES);
    size_t bytes = bytes_with_mips(image->width, image->height);
    for (size_t i = 0; i < scene->texture_count; i++)
        bytes += bytes_with_mips(scene->textures[i].levels[0].width, scene->textures[i].levels[0].height);
    if (bytes > MAX_TEXTURE_BYTES)
        return FAIL(error, "the scene's textures are past the limit of %zu MiB", MAX_TEXTURE_BYTES >> 20);
    return !texture_is_decals(&(Texture){.use = use}) || fits_decal_array(scene, image, error);
}

bool assets_texture(const Assets *assets, TextureRequest request, int32_t *index, Error *error) {
    Scene *scene = assets->scene;
    if (!request.path)
        return true;
    for (*index = 0; (size_t)*index < scene->texture_count; ++*index) {
        const Texture *known = &scene->textures[*index];
        if (known->use == request.use && sampler_equal(known->sampler, request.sampler) &&
            string_equal(known->name, request.path))
            return true;
    }
    Arena scratch = {0};
    Text file = request.encoded ? *request.encoded : (Text){0};
    Image image;
    progress_report(assets->progress, "reading textures: %zu so far", scene->texture_count);
    const bool decoded = open_image(assets, &scratch, request.path, &file, &image, error);
    if (request.unreadable)
        *request.unreadable = !decoded;
    const bool opened =
        decoded && (fits(scene, &image, request.use, error) || FAIL_IN(error, "%s", request.path));
    if (opened)
        ARENA_PUSH(assets->arena, scene->textures, scene->texture_count,
                   texture_make(assets->arena, request.path, &image, request.use, request.sampler));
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
