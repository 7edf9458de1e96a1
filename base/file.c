#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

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

bool file_write(const char *path, const void *bytes, size_t length, Error *error) {
    Arena scratch = {0};
    const char *partial = string_format(&scratch, "%s.%d.partial", path, (int)getpid());
    // A rename would replace a link, a pipe or a device such as /dev/stdout instead of writing to it.
    struct stat status;
    const bool special = lstat(path, &status) == 0 && !S_ISREG(status.st_mode);
    const bool written = special ? write_directly(path, bytes, length)
                                 : write_directly(partial, bytes, length) && rename(partial, path) == 0;
    if (!written) {
        error_set(error, ERROR_INPUT, "%s: cannot write: %s", path, strerror(errno));
        file_remove(partial);
    }
    arena_free(&scratch);
    return written;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

void file_remove(const char *path) {
    unlink(path);
}

bool folder_create(const char *path, Error *error) {
    if (file_is_folder(path))
        return true;
    Arena scratch = {0};
    const char *parent = path_folder(&scratch, path);
    const bool has_parent = file_exists(parent) || folder_create(parent, error);
    arena_free(&scratch);
    if (!has_parent)
        return false;
    const int cause = mkdir(path, 0777) == 0 ? 0 : errno;
    return file_is_folder(path) || FAIL(error, "%s: cannot make the folder: %s", path, strerror(cause));
}

bool folder_create_new(Arena *arena, const char *stem, const char **path, Error *error) {
    if (!folder_create(path_folder(arena, stem), error))
        return false;
    *path = stem;
    for (int twin = 2; mkdir(*path, 0777) != 0; twin++) {
        if (errno != EEXIST)
            return FAIL(error, "%s: cannot make the folder: %s", *path, strerror(errno));
        *path = string_format(arena, "%s-%d", stem, twin);
    }
    return true;
}

void folder_remove(const char *path) {
    rmdir(path);
}

// On a file system that has no locks it succeeds, and guards nothing.
bool folder_lock(Arena *arena, const char *folder, FolderLock *lock, Error *error) {
    lock->path = path_join(arena, folder, ".lock");
    for (;;) {
        lock->file = open(lock->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (lock->file < 0)
            return FAIL(error, "%s: cannot write: %s", folder, strerror(errno));
        const bool taken = flock(lock->file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        // Its last holder may have removed the file since it was opened.
        struct stat status;
        if (!taken && (fstat(lock->file, &status) != 0 || status.st_nlink > 0))
            return true;
        close(lock->file);
        if (taken)
            return FAIL(error, "%s is in use by another run", folder);
    }
}

void folder_unlock(const FolderLock *lock) {
    unlink(lock->path);
    close(lock->file);
}

void folder_list(Arena *arena, const char *path, Strings *names) {
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (!string_equal(name, ".") && !string_equal(name, ".."))
            ARENA_PUSH(arena, names->items, names->count, string_format(arena, "%s", name));
        free(entries[i]);
    }
    free(entries);
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (name[0] == '/' || string_equal(folder, "."))
        return string_format(arena, "%s", name);
    return string_format(arena, "%s%s%s", folder, string_ends_with_nocase(folder, "/") ? "" : "/", name);
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : string_format(arena, "%.*s", (int)(slash - path), path);
}

const char *path_stem(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    char *stem = string_format(arena, "%s", slash ? slash + 1 : path);
    char *dot = strrchr(stem, '.');
    if (dot && dot != stem)
        *dot = '\0';
    return stem;
}

// With links resolved and a slash at its end; null if it does not exist.
static const char *real_folder(Arena *arena, const char *folder) {
    char *real = realpath(folder, NULL);
    const char *slashed = real ? string_format(arena, "%s/", string_equal(real, "/") ? "" : real) : NULL;
    free(real);
    return slashed;
}

const char *path_relative(Arena *arena, const char *folder, const char *path) {
    const char *from = real_folder(arena, folder);
    const char *to = real_folder(arena, path_folder(arena, path));
    if (!from || !to)
        return path;
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    Text way = {.arena = arena};
    for (const char *c = from + shared; *c; c++)
        text_add(&way, "%s", *c == '/' ? "../" : "");
    const char *slash = strrchr(path, '/');
    text_add(&way, "%s%s", to + shared, slash ? slash + 1 : path);
    return way.bytes;
}
