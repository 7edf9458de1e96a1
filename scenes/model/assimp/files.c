#include "scenes/model/assimp/files.h"

#include "base/file.h"
#include "scenes/model/assimp/obj.h"
#include "scenes/paths.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <string.h>

typedef struct Stream {
    struct aiFile file; // first, so that assimp's pointer is ours
    Text contents;
    size_t at;
} Stream;

typedef struct Files {
    Import *import;
    const Text *model;
    const char *missing_library; // the first that assimp asked for in vain
    bool found_library;
} Files;

static size_t stream_read(struct aiFile *file, char *buffer, size_t size, size_t count) {
    Stream *stream = (Stream *)file;
    const size_t items = size > 0 ? MIN(count, (stream->contents.length - stream->at) / size) : 0;
    if (items > 0)
        memcpy(buffer, stream->contents.bytes + stream->at, items * size);
    stream->at += items * size;
    return items;
}

static size_t stream_tell(struct aiFile *file) {
    return ((Stream *)file)->at;
}

static size_t stream_size(struct aiFile *file) {
    return ((Stream *)file)->contents.length;
}

static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    Stream *stream = (Stream *)file;
    const size_t starts[] = {
        [aiOrigin_SET] = 0, [aiOrigin_CUR] = stream->at, [aiOrigin_END] = stream->contents.length};
    if (starts[origin] + offset > stream->contents.length)
        return aiReturn_FAILURE;
    stream->at = starts[origin] + offset;
    return aiReturn_SUCCESS;
}

// Assimp puts the model's own folder before the name that the model wrote.
static bool read_library(Files *files, const char *path, Text *contents) {
    Import *import = files->import;
    const char *folder = string_format(import->arena, "%s/", path_folder(import->arena, import->model->path));
    const char *found =
        import_find_file(import, path + (string_starts_with(path, folder) ? strlen(folder) : 0));
    Error error;
    Text file;
    if (found && import_read_file(import, found, &file, &error) &&
        obj_respell(import, &file, contents, &error)) {
        files->found_library = true;
        return true;
    }
    if (!files->missing_library)
        files->missing_library = string_format(import->arena, "'%s' (%s)", path_file_name(path),
                                               found ? error.message : "no such file");
    return false;
}

static struct aiFile *stream_open(struct aiFileIO *io, const char *path, const char *mode) {
    (void)mode;
    Files *files = (Files *)(void *)io->UserData;
    Import *import = files->import;
    Text contents = *files->model;
    if (!string_equal(path_file_name(path), path_file_name(import->model->path)) &&
        !read_library(files, path, &contents))
        return NULL;
    Stream *stream = ARENA_NEW(import->arena, Stream, 1);
    *stream = (Stream){{.ReadProc = stream_read,
                        .TellProc = stream_tell,
                        .FileSizeProc = stream_size,
                        .SeekProc = stream_seek},
                       contents};
    return &stream->file;
}

static void stream_close(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    (void)file;
}

bool assimp_run(Import *import, const Text *contents, const struct aiScene **scene) {
    Files files = {import, contents};
    struct aiFileIO io = {stream_open, stream_close, (aiUserData)(void *)&files};
    *scene =
        aiImportFileEx(import->model->path, aiProcess_Triangulate | aiProcess_ValidateDataStructure, &io);
    if (!*scene)
        return FAIL(import->error, "the model is truncated, damaged or incomplete; assimp says: %s",
                    aiGetErrorString());
    // Assimp tries several places for a library, so a miss counts only if none was found.
    if (files.missing_library && !files.found_library)
        import_omit(import, "the materials of %s", files.missing_library);
    return true;
}
