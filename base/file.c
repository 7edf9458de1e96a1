#include "base/file.h"

#include "base/os.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

bool file_read(const char *path, size_t limit, Text *contents, Error *error) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return FAIL(error, "%s: cannot read: %s", path, strerror(errno));
    char chunk[1 << 16];
    // A file that is known to be too large is not read at all.
    struct stat status;
    size_t total = fstat(fileno(file), &status) == 0 && (size_t)status.st_size > limit ? SIZE_MAX : 0;
    for (size_t length = sizeof chunk; length == sizeof chunk && total <= limit; total += length) {
        length = fread(chunk, 1, sizeof chunk, file);
        text_append(contents, chunk, length);
    }
    const int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause)
        return FAIL(error, "%s: cannot read: %s", path, strerror(cause));
    return total <= limit || FAIL(error, "%s: larger than the limit of %zu bytes", path, limit);
}

static bool write_directly(const char *path, const void *bytes, size_t length) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    const bool written = length == 0 || fwrite(bytes, 1, length, file) == length;
    return fclose(file) == 0 && written;
}

// 0 if there is no such file.
static uint64_t kind_of(const char *path, bool follow_links) {
    uv_fs_t request;
    const int result = (follow_links ? uv_fs_stat : uv_fs_lstat)(NULL, &request, path, NULL);
    uv_fs_req_cleanup(&request);
    return result == 0 ? request.statbuf.st_mode & S_IFMT : 0;
}

bool file_write(const char *path, const void *bytes, size_t length, Error *error) {
    Arena scratch = {0};
    const char *partial = string_format(&scratch, "%s.%d.partial", path, (int)getpid());
    // A rename would replace a link, a pipe or a device such as /dev/stdout instead of writing to it.
    const uint64_t kind = kind_of(path, false);
    const bool special = kind != 0 && kind != S_IFREG;
    const bool written = special ? write_directly(path, bytes, length)
                                 : write_directly(partial, bytes, length) && os_rename(partial, path);
    if (!written) {
        error_set(error, ERROR_INPUT, "%s: cannot write: %s", path, strerror(errno));
        file_remove(partial);
    }
    arena_free(&scratch);
    return written;
}

bool file_copy(const char *from, const char *to, Error *error) {
    Arena scratch = {0};
    Text contents = {.arena = &scratch};
    const bool copied = file_read(from, SIZE_MAX, &contents, error) &&
                        folder_create(path_folder(&scratch, to), error) &&
                        file_write(to, text_string(&contents), contents.length, error);
    arena_free(&scratch);
    return copied;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path) {
    return kind_of(path, true) == S_IFDIR;
}

void file_remove(const char *path) {
    unlink(path);
}

bool folder_create(const char *path, Error *error) {
    if (file_is_folder(path))
        return true;
    Arena scratch = {0};
    const char *parent = path_folder(&scratch, path);
    const bool has_parent = file_exists(parent) || string_equal(parent, path) || folder_create(parent, error);
    arena_free(&scratch);
    if (!has_parent)
        return false;
    const int cause = os_make_folder(path) ? 0 : errno;
    return file_is_folder(path) || FAIL(error, "%s: cannot make the folder: %s", path, strerror(cause));
}

bool folder_create_new(Arena *arena, const char *stem, const char **path, Error *error) {
    if (!folder_create(path_folder(arena, stem), error))
        return false;
    *path = stem;
    for (int twin = 2; !os_make_folder(*path); twin++) {
        if (errno != EEXIST)
            return FAIL(error, "%s: cannot make the folder: %s", *path, strerror(errno));
        *path = string_format(arena, "%s-%d", stem, twin);
    }
    return true;
}

void folder_remove(const char *path) {
    rmdir(path);
}

static int by_name(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void folder_list(Arena *arena, const char *path, Strings *names) {
    const size_t first = names->count;
    uv_fs_t request;
    uv_dirent_t entry;
    if (uv_fs_scandir(NULL, &request, path, 0, NULL) > 0) {
        while (uv_fs_scandir_next(&request, &entry) == 0)
            ARENA_PUSH(arena, names->items, names->count, string_format(arena, "%s", entry.name));
        qsort(names->items + first, names->count - first, sizeof *names->items, by_name);
    }
    uv_fs_req_cleanup(&request);
}

const char *path_name(const char *path) {
    const char *name = path + os_root_length(path);
    for (const char *c = name; *c; c++)
        if (strchr(os_separators, *c))
            name = c + 1;
    return name;
}

size_t path_root_length(const char *path) {
    return os_root_length(path);
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (os_root_length(name) > 0 || string_equal(folder, "."))
        return string_format(arena, "%s", name);
    return string_format(arena, "%s%s%s", folder, folder[0] && !path_name(folder)[0] ? "" : "/", name);
}

const char *path_folder(Arena *arena, const char *path) {
    const size_t length = (size_t)(path_name(path) - path);
    if (length == 0)
        return ".";
    return string_format(arena, "%.*s", (int)(length - (length > os_root_length(path))), path);
}

const char *path_stem(Arena *arena, const char *path) {
    char *stem = string_format(arena, "%s", path_name(path));
    char *dot = strrchr(stem, '.');
    if (dot && dot != stem)
        *dot = '\0';
    return stem;
}

// With links resolved, '/' between its parts and one at its end; null if it does not exist.
static const char *real_folder(Arena *arena, const char *folder) {
    uv_fs_t request;
    char *real = NULL;
    if (uv_fs_realpath(NULL, &request, folder, NULL) == 0)
        real = string_format(arena, "%s%s", (const char *)request.ptr, path_name(request.ptr)[0] ? "/" : "");
    uv_fs_req_cleanup(&request);
    for (char *c = real; c && (c = strpbrk(c, os_separators)); c++)
        *c = '/';
    return real;
}

const char *path_relative(Arena *arena, const char *folder, const char *path) {
    const char *from = real_folder(arena, folder);
    const char *to = real_folder(arena, path_folder(arena, path));
    if (!from || !to)
        return path;
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    // No way leads from one drive to another.
    Text way = {.arena = arena};
    for (const char *c = from + shared; shared > 0 && *c; c++)
        text_add(&way, "%s", *c == '/' ? "../" : "");
    text_add(&way, "%s%s", to + shared, path_name(path));
    return way.bytes;
}
