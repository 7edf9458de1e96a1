#include "reports/html/pictures.h"

#include "base/file.h"
#include "base/image.h"
#include "reports/index.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

enum {
    // In bytes of the page.
    PAGE_BUDGET = 23000000,
    TEXT_OF_A_CASE = 4000, // tables and data, as bench/report measures them
    LEAST_PICTURE_BUDGET = 3000000,
    MOST_PICTURE_BUDGET = 14000000,
    EVIDENCE_PERCENT = 60,   // at most; thumbnails have what it leaves
    SMALL_EVIDENCE = 300000, // always whole
    MAX_PICTURE_BYTES = 64 << 20,
    CROP_WIDTH = 384,
    CROP_HEIGHT = 256,
    CROP_BLOCK = 16,
    MAX_CROPS = 12, // each decodes three large files
};

const char *const evidence_names[EVIDENCE_COUNT] = {"actual", "reference", "difference"};
const char *const thumbnail_names[THUMBNAIL_COUNT] = {"thumbnail", "ideal", "flip"};

const char *picture_path(Arena *arena, const Entry *entry, const char *name) {
    const char *path = json_string_value(json_object_get(json_object_get(entry->details, "images"), name));
    if (!path || path[0] == '/' || strstr(string_format(arena, "/%s", path), "/../"))
        return NULL;
    return path_join(arena, entry->folder, path);
}

static const char *media_type(const Text *file) {
    if (string_starts_with(text_string(file), "\x89PNG"))
        return "png";
    return string_starts_with(text_string(file), "\xFF\xD8") ? "jpeg" : NULL;
}

// Images are often left behind when results are copied, so one that is missing is no error.
static bool read_picture(const Entry *entry, const char *name, Text *file) {
    Error ignored;
    const char *path = picture_path(file->arena, entry, name);
    return path && file_read(path, MAX_PICTURE_BYTES, file, &ignored) && media_type(file);
}

static size_t encoded_length(size_t bytes) {
    return (bytes + 2) / 3 * 4;
}

static const char *data_url(Arena *arena, const Text *file) {
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Text url = {.arena = arena};
    text_add(&url, "data:image/%s;base64,", media_type(file));
    for (size_t at = 0; at < file->length; at += 3) {
        const size_t count = MIN(3, file->length - at);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)(unsigned char)file->bytes[at + i] << (16 - 8 * i);
        char group[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= count; i++)
            group[i] = alphabet[(bits >> (18 - 6 * i)) & 63];
        text_append(&url, group, sizeof group);
    }
    return url.bytes;
}

typedef struct Window {
    uint32_t x, y, width, height;
} Window;

// In one block of a difference picture, where they are orange and nothing else has so much red.
static uint64_t count_bad_pixels(const Image *difference, uint32_t left, uint32_t top) {
    uint64_t count = 0;
    for (size_t y = top; y < MIN(top + CROP_BLOCK, difference->height); y++)
        for (size_t x = left; x < MIN(left + CROP_BLOCK, difference->width); x++)
            count += difference->rgba[4 * (y * difference->width + x)] == UINT8_MAX;
    return count;
}

static Window worst_window(const Image *difference) {
    Window window = {0, 0, MIN(CROP_WIDTH, difference->width), MIN(CROP_HEIGHT, difference->height)};
    uint64_t most = 0;
    for (uint32_t y = 0; y < difference->height; y += CROP_BLOCK) {
        for (uint32_t x = 0; x < difference->width; x += CROP_BLOCK) {
            const uint64_t count = count_bad_pixels(difference, x, y);
            if (count <= most)
                continue;
            most = count;
            window.x = MIN(x - MIN(x, window.width / 2), difference->width - window.width);
            window.y = MIN(y - MIN(y, window.height / 2), difference->height - window.height);
        }
    }
    return window;
}

// Replaces the files with lossless crops: scaling or JPEG would erase the few pixels that matter.
static const char *crop_files(Arena *arena, Text *files) {
    Arena *scratch = files[0].arena;
    Image images[EVIDENCE_COUNT];
    Error ignored;
    for (size_t i = 0; i < EVIDENCE_COUNT; i++)
        if (!image_decode(scratch, files[i].bytes, files[i].length, &images[i], &ignored) ||
            images[i].width != images[0].width || images[i].height != images[0].height)
            return NULL;
    const Window window = worst_window(&images[PICTURE_DIFFERENCE]);
    for (size_t i = 0; i < EVIDENCE_COUNT; i++) {
        const Image part = image_new(scratch, window.width, window.height);
        for (size_t y = 0; y < window.height; y++)
            memcpy(part.rgba + 4 * y * part.width,
                   images[i].rgba + 4 * ((window.y + y) * images[i].width + window.x),
                   4 * (size_t)part.width);
        files[i] = (Text){.arena = scratch};
        image_encode_png(&part, &files[i]);
    }
    return string_format(arena, "Cropped to the %ux%u pixels from (%u, %u), where most are wrong.",
                         window.width, window.height, window.x, window.y);
}

typedef struct Budget {
    size_t bytes;
    size_t crops;
    size_t waiting; // failures that still want their share
} Budget;

static size_t evidence_length(const Text *files) {
    size_t length = 0;
    for (size_t i = 0; i < EVIDENCE_COUNT; i++)
        length += encoded_length(files[i].length);
    return length;
}

static void load_evidence(Arena *arena, const Entry *entry, Budget *budget, Pictures *pictures) {
    Arena scratch = {0};
    Text files[EVIDENCE_COUNT];
    for (size_t i = 0; i < EVIDENCE_COUNT; i++) {
        files[i] = (Text){.arena = &scratch};
        if (!read_picture(entry, evidence_names[i], &files[i]))
            files[i] = (Text){.arena = &scratch};
    }
    if (evidence_length(files) > MAX(SMALL_EVIDENCE, budget->bytes / MAX(budget->waiting, 1)) &&
        budget->crops > 0) {
        budget->crops--;
        pictures->crop = crop_files(arena, files);
    }
    if (evidence_length(files) <= budget->bytes) {
        budget->bytes -= evidence_length(files);
        for (size_t i = 0; i < EVIDENCE_COUNT; i++)
            pictures->evidence[i] = files[i].length > 0 ? data_url(arena, &files[i]) : NULL;
    } else {
        // The rest are likely as large, and reading them all would take long.
        budget->bytes = 0;
    }
    budget->waiting--;
    arena_free(&scratch);
}

typedef struct ThumbnailPool {
    Index hashes;
    size_t bytes_left;
} ThumbnailPool;

// Once the budget is spent, a picture that the page already holds is still free.
static void load_thumbnail(const Entry *entry, int kind, ThumbnailPool *pool, PagePictures *pictures) {
    size_t *place = &pictures->of_entries[entry->id].thumbnails[kind];
    Arena scratch = {0};
    Text file = {.arena = &scratch};
    if (*place == 0 && read_picture(entry, thumbnail_names[kind], &file)) {
        const XXH128_hash_t hash = XXH3_128bits(file.bytes, file.length);
        const char *key = string_format(&scratch, "%" PRIx64 "-%" PRIx64, hash.high64, hash.low64);
        if (index_find(&pool->hashes, KEY(key)) != INDEX_ABSENT) {
            *place = 1 + index_find(&pool->hashes, KEY(key));
        } else if (encoded_length(file.length) <= pool->bytes_left) {
            Arena *arena = pool->hashes.arena;
            pool->bytes_left -= encoded_length(file.length);
            *place = 1 + index_add(&pool->hashes, KEY(string_format(arena, "%s", key)));
            ARENA_PUSH(arena, pictures->thumbnails.items, pictures->thumbnails.count, data_url(arena, &file));
        }
    }
    arena_free(&scratch);
}

static bool has_evidence(const Entry *entry) {
    return json_object_get(json_object_get(entry->details, "images"), "reference") != NULL;
}

// Returns the bytes that it used. Unexpected failures are served first.
static size_t load_all_evidence(const Report *report, size_t bytes, Pictures *pictures) {
    Budget budget = {bytes, MAX_CROPS};
    for (size_t i = 0; i < report->current.count; i++)
        budget.waiting += has_evidence(report->current.items[i]);
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < report->current.count; i++) {
            const Entry *entry = report->current.items[i];
            if (has_evidence(entry) && budget.bytes > 0 &&
                status_fails_run(entry->row->status) == (round == 0))
                load_evidence(report->arena, entry, &budget, &pictures[entry->id]);
        }
    }
    return bytes - budget.bytes;
}

PagePictures pictures_load(const Report *report) {
    PagePictures pictures = {ARENA_NEW(report->arena, Pictures, report->entry_count)};
    const size_t spare = PAGE_BUDGET - MIN(PAGE_BUDGET, report->entry_count * TEXT_OF_A_CASE);
    const size_t budget = MIN(MAX(spare, LEAST_PICTURE_BUDGET), MOST_PICTURE_BUDGET);
    ThumbnailPool pool = {
        {.arena = report->arena},
        budget - load_all_evidence(report, budget / 100 * EVIDENCE_PERCENT, pictures.of_entries)};
    // The opening panel has all three kinds; then every case has its own picture before any has a second.
    for (size_t i = 0; report->headline && i < report->headline->entries.count; i++)
        for (int kind = 0; kind < THUMBNAIL_COUNT; kind++)
            load_thumbnail(report->headline->entries.items[i], kind, &pool, &pictures);
    for (int kind = 0; kind < THUMBNAIL_COUNT; kind++)
        for (size_t i = 0; i < report->current.count; i++)
            load_thumbnail(report->current.items[i], kind, &pool, &pictures);
    return pictures;
}
