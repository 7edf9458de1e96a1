#include "harness/tiler/frame_file.h"

#include "base/file.h"
#include "base/image.h"
#include "base/json.h"

#include <math.h>

enum { MAX_FILE_BYTES = 1 << 20, MAX_SAMPLES = 16, MAX_VERTEX_BYTES = 1024, POSITION_BYTES = 12 };
static const double max_work = 1e12;

typedef struct Reader {
    Arena *arena;
    FrameFile *file;
    const char *attachment_names[MAX_ATTACHMENTS];
    Error *error;
} Reader;

static bool read_format(Json json, Format *format, Error *error) {
    const char *names[FORMAT_COUNT] = {0};
    for (size_t i = 0; i < FORMAT_COUNT; i++)
        names[i] = format_info[i].name;
    size_t index = 0;
    if (!json_require(json, error) || !json_to_choice(json, "format", names, FORMAT_COUNT, &index, error))
        return false;
    *format = (Format)index;
    return true;
}

static bool read_attachment(Json json, Attachment *attachment, Error *error) {
    static const char *const keys[] = {"format", "samples", "memoryless", "output"};
    const Json samples = json_member(&json, "samples");
    attachment->samples = 1;
    if (!json_expect_object(json, keys, COUNT_OF(keys), error) ||
        !read_format(json_member(&json, "format"), &attachment->format, error) ||
        !json_to_count(samples, 1, MAX_SAMPLES, &attachment->samples, error) ||
        !json_to_bool(json_member(&json, "memoryless"), &attachment->memoryless, error) ||
        !json_to_bool(json_member(&json, "output"), &attachment->output, error))
        return false;
    if (attachment->samples & (attachment->samples - 1))
        return JSON_FAIL(samples, error, "%u is not a power of two", attachment->samples);
    return true;
}

static bool read_attachments(Reader *reader, Json json) {
    if (!json_require(json, reader->error) || !json_expect_object(json, NULL, 0, reader->error))
        return false;
    if (json_object_size(json.value) == 0 || json_object_size(json.value) >= MAX_ATTACHMENTS)
        return JSON_FAIL(json, reader->error, "a frame has 1 to %d attachments", MAX_ATTACHMENTS - 1);
    size_t id = 1;
    for (void *entry = json_object_iter(json.value); entry;
         entry = json_object_iter_next(json.value, entry), id++) {
        Attachment *attachment = &reader->file->frame.attachments[id];
        attachment->name = reader->attachment_names[id] =
            string_format(reader->arena, "%s", json_object_iter_key(entry));
        if (!read_attachment(json_member(&json, attachment->name), attachment, reader->error))
            return false;
    }
    return true;
}

static bool read_attachment_id(Reader *reader, Json json, AttachmentId *id) {
    size_t index = 0;
    const bool read =
        json_to_choice(json, "attachment", reader->attachment_names, MAX_ATTACHMENTS, &index, reader->error);
    *id = (AttachmentId)index;
    return read;
}

static bool read_attachment_list(Reader *reader, Json json, AttachmentId list[MAX_READS]) {
    if (!json_expect_array(json, 0, MAX_READS, reader->error))
        return false;
    for (size_t i = 0; i < json_array_size(json.value); i++) {
        AttachmentId id = 0;
        if (!read_attachment_id(reader, json_item(&json, i), &id))
            return false;
        if (attachment_list_has(list, id))
            return JSON_FAIL(json, reader->error, "'%s' is listed twice", reader->attachment_names[id]);
        list[i] = id;
    }
    return true;
}

// `load` and `store` have no default: they are what the file is about.
static bool read_target(Reader *reader, Json json, Target *target) {
    static const char *const keys[] = {"attachment", "load", "store", "resolve"};
    Error *error = reader->error;
    const Json attachment = json_member(&json, "attachment");
    const Json load = json_member(&json, "load");
    const Json store = json_member(&json, "store");
    size_t load_index = 0;
    size_t store_index = 0;
    const bool read =
        json_expect_object(json, keys, COUNT_OF(keys), error) && json_require(attachment, error) &&
        read_attachment_id(reader, attachment, &target->attachment) && json_require(load, error) &&
        json_to_choice(load, "load action", load_names, COUNT_OF(load_names), &load_index, error) &&
        json_require(store, error) &&
        json_to_choice(store, "store action", store_names, COUNT_OF(store_names), &store_index, error) &&
        read_attachment_id(reader, json_member(&json, "resolve"), &target->resolve);
    target->load = (Load)load_index;
    target->store = (Store)store_index;
    return read;
}

static bool read_targets(Reader *reader, Json json, Pass *pass) {
    if (!json_require(json, reader->error) || !json_expect_array(json, 1, MAX_TARGETS, reader->error))
        return false;
    for (size_t i = 0; i < json_array_size(json.value); i++) {
        Target target = {0};
        if (!read_target(reader, json_item(&json, i), &target))
            return false;
        if (pass_target(pass, target.attachment))
            return JSON_FAIL(json, reader->error, "'%s' is listed twice",
                             reader->attachment_names[target.attachment]);
        pass->targets[i] = target;
    }
    return true;
}

static bool read_geometry(const Json *pass, PassGeometry *geometry, Error *error) {
    double vertices = 0;
    double varyings = 0;
    if (!json_to_whole(json_member(pass, "vertices"), 0, max_work, &vertices, error) ||
        !json_to_whole(json_member(pass, "varying_bytes"), 0, MAX_VERTEX_BYTES, &varyings, error))
        return false;
    const Json given_unique = json_member(pass, "unique_vertices");
    double unique = floor(vertices / 3);
    double attributes = POSITION_BYTES + varyings;
    if (!json_to_whole(given_unique, 0, max_work, &unique, error) ||
        !json_to_whole(json_member(pass, "attribute_bytes"), 0, MAX_VERTEX_BYTES, &attributes, error))
        return false;
    if (unique > vertices)
        return JSON_FAIL(given_unique, error,
                         "%.0f is more than the pass's %.0f 'vertices', which count three a triangle", unique,
                         vertices);
    if (unique == 0 && vertices >= 3)
        return JSON_FAIL(given_unique, error, "a pass that has 'vertices' has at least one unique vertex");
    *geometry = (PassGeometry){(uint64_t)vertices, (uint64_t)unique, attributes, varyings, .cullable = 1};
    return true;
}

static bool read_work(const Json *pass, PassWork *work, Error *error) {
    double fetches = 0;
    const bool read = read_geometry(pass, &work->geometry, error) &&
                      json_to_whole(json_member(pass, "texture_fetches"), 0, max_work, &fetches, error);
    work->texture_fetches = (uint64_t)fetches;
    return read;
}

static bool read_pass(Reader *reader, Json json, Pass *pass, PassWork *work) {
    static const char *const keys[] = {
        "name",     "compute",         "targets",         "reads",         "inputs",         "joins",
        "vertices", "unique_vertices", "attribute_bytes", "varying_bytes", "texture_fetches"};
    Error *error = reader->error;
    const Json name = json_member(&json, "name");
    bool computes = false;
    if (!json_expect_object(json, keys, COUNT_OF(keys), error) ||
        !json_to_bool(json_member(&json, "compute"), &computes, error))
        return false;
    pass->dispatch = computes ? DISPATCH_PIXELS : DISPATCH_NONE;
    if (computes && (json_member(&json, "targets").value || json_member(&json, "inputs").value ||
                     json_member(&json, "joins").value))
        return JSON_FAIL(json, error, "a compute pass has no targets or inputs, and joins no render pass");
    return json_require(name, error) && json_to_string(reader->arena, name, &pass->name, error) &&
           (computes || read_targets(reader, json_member(&json, "targets"), pass)) &&
           read_attachment_list(reader, json_member(&json, "reads"), pass->sampled) &&
           read_attachment_list(reader, json_member(&json, "inputs"), pass->inputs) &&
           json_to_bool(json_member(&json, "joins"), &pass->joins, error) && read_work(&json, work, error);
}

static bool read_passes(Reader *reader, Json json) {
    if (!json_require(json, reader->error) || !json_expect_array(json, 1, MAX_PASSES, reader->error))
        return false;
    FrameFile *file = reader->file;
    file->frame.pass_count = json_array_size(json.value);
    for (size_t i = 0; i < file->frame.pass_count; i++)
        if (!read_pass(reader, json_item(&json, i), &file->frame.passes[i], &file->work[i]))
            return false;
    return true;
}

static bool read_version(Json json, Error *error) {
    uint32_t version = FRAME_FILE_VERSION;
    if (!json_to_count(json, 0, UINT32_MAX, &version, error))
        return false;
    return version == FRAME_FILE_VERSION ||
           JSON_FAIL(json, error, "this decalbench reads version %d, not %u", FRAME_FILE_VERSION, version);
}

static bool read_frame(Reader *reader, const Json *root) {
    static const char *const keys[] = {"$schema", "version", "size", "fps", "attachments", "passes"};
    Error *error = reader->error;
    Frame *frame = &reader->file->frame;
    const Json size = json_member(root, "size");
    frame->fps = FRAME_DEFAULT_FPS;
    return read_version(json_member(root, "version"), error) &&
           json_expect_object(*root, keys, COUNT_OF(keys), error) && json_require(size, error) &&
           json_expect_array(size, 2, 2, error) &&
           json_to_count(json_item(&size, 0), 1, IMAGE_MAX_SIDE, &frame->width, error) &&
           json_to_count(json_item(&size, 1), 1, IMAGE_MAX_SIDE, &frame->height, error) &&
           json_to_number(json_member(root, "fps"), 1, FRAME_MAX_FPS, &frame->fps, error) &&
           read_attachments(reader, json_member(root, "attachments")) &&
           read_passes(reader, json_member(root, "passes"));
}

bool frame_file_parse(Arena *arena, const char *name, const char *bytes, size_t length, FrameFile *file,
                      Error *error) {
    Json root;
    if (!json_parse(name, bytes, length, &root, error))
        return false;
    *file = (FrameFile){0};
    Reader reader = {.arena = arena, .file = file, .error = error};
    const bool read = read_frame(&reader, &root);
    json_release(&root);
    return read;
}

bool frame_file_read(Arena *arena, const char *path, FrameFile *file, Error *error) {
    Text contents = {.arena = arena};
    return file_read(path, MAX_FILE_BYTES, &contents, error) &&
           frame_file_parse(arena, path, text_string(&contents), contents.length, file, error);
}
