#include "harness/render/technique/read_frame.h"

#include "base/file.h"
#include "harness/render/technique/pass_rules.h"
#include "harness/render/technique/technique_file.h"

#include <string.h>

enum { MAX_NAME_LENGTH = 48, MAX_BUFFER_BYTES = 1 << 30, MAX_BYTES_EACH = 4096 };

// Attachments and buffers share one list of names. One that an edit removed keeps its name here alone.
enum { FIRST_BUFFER_NAME = TECHNIQUE_ATTACHMENTS, NAME_COUNT = FIRST_BUFFER_NAME + MAX_BUFFERS };

typedef struct Reader {
    Arena *arena;
    const char *folder;
    Technique *technique;
    Frame *frame;
    const char *names[NAME_COUNT];
    Error *error;
} Reader;

// Names become parts of GLSL's identifiers, in which a double underscore is reserved.
static bool read_key_as_name(const Reader *reader, Json json, const char **name) {
    const size_t length = strlen(json.key);
    *name = string_format(reader->arena, "%s", json.key);
    return (length > 0 && length <= MAX_NAME_LENGTH &&
            strspn(json.key, "abcdefghijklmnopqrstuvwxyz0123456789-") == length && !strstr(json.key, "--") &&
            json.key[0] != '-' && json.key[length - 1] != '-') ||
           JSON_FAIL(json, reader->error,
                     "a name is up to %d small letters and digits, with single hyphens between words",
                     MAX_NAME_LENGTH);
}

static bool read_format(Json json, AttachmentId id, Format *format, Error *error) {
    const char *names[FORMAT_COUNT] = {0};
    for (Format each = FORMAT_NONE + 1; each < FORMAT_COUNT; each++) {
        const bool shown = each == FORMAT_RGBA16F || each == FORMAT_RGBA8_SRGB;
        if (id == DEPTH ? each == FORMAT_D32 : id == SCENE_COLOR ? shown : !format_info[each].depth)
            names[each] = format_info[each].name;
    }
    size_t index = 0;
    const bool read = json_require(json, error) &&
                      json_to_choice(json, "format for this attachment", names, FORMAT_COUNT, &index, error);
    *format = (Format)index;
    return read;
}

static bool read_attachment(Reader *reader, Json json, AttachmentId id) {
    static const char *const keys[] = {"format", "clear", "holds"};
    static const char *const contents[] = {
        [HOLDS_COLOR] = "color", [HOLDS_NORMAL] = "normal", [HOLDS_MATERIAL] = "material"};
    Attachment *attachment = &reader->frame->attachments[id];
    if (!read_key_as_name(reader, json, &reader->names[id]))
        return false;
    if (!json.value)
        return true;
    attachment->name = reader->names[id];
    size_t holds = HOLDS_COLOR;
    // Scene colour is cleared to the background, and depth to the far plane.
    const size_t key_count = id < FIRST_OWN_ATTACHMENT ? 1 : COUNT_OF(keys);
    const bool read =
        json_expect_object(json, keys, key_count, reader->error) &&
        read_format(json_member(&json, "format"), id, &attachment->format, reader->error) &&
        json_to_floats(json_member(&json, "clear"), 4, -65504, 65504, attachment->clear, reader->error) &&
        json_to_choice(json_member(&json, "holds"), "content", contents, COUNT_OF(contents), &holds,
                       reader->error);
    attachment->holds = (Content)holds;
    return read && (attachment->format != FORMAT_RG16UI || !json_member(&json, "clear").value ||
                    JSON_FAIL(json, reader->error, "an integer attachment is always cleared to zero"));
}

static bool read_attachments(Reader *reader, Json json) {
    if (!json_require(json, reader->error) || !json_expect_object(json, NULL, 0, reader->error) ||
        !json_require(member_unless_null(&json, "scene-color"), reader->error))
        return false;
    AttachmentId next = FIRST_OWN_ATTACHMENT;
    for (void *at = json_object_iter(json.value); at; at = json_object_iter_next(json.value, at)) {
        const Json member = member_unless_null(&json, json_object_iter_key(at));
        AttachmentId id = string_equal(member.key, "depth") ? DEPTH : SCENE_COLOR;
        if (id != DEPTH && !string_equal(member.key, "scene-color"))
            id = next++;
        if (id == RESOLVED)
            return JSON_FAIL(member, reader->error,
                             "there may be %d attachments besides scene-color and depth",
                             RESOLVED - FIRST_OWN_ATTACHMENT);
        if (string_equal(member.key, "resolved") || string_starts_with(member.key, "decal-lists") ||
            string_equal(member.key, "decals") || string_ends_with_nocase(member.key, "-at"))
            return JSON_FAIL(member, reader->error, "the renderer uses this name itself");
        if (!read_attachment(reader, member, id))
            return false;
    }
    return true;
}

static bool read_buffer(Reader *reader, Json json, Buffer *buffer) {
    static const char *const keys[] = {"bytes", "bytes_per_decal", "bytes_per_pixel"};
    Error *error = reader->error;
    Error unknown;
    if (name_find("name", json.key, reader->names, NAME_COUNT, NULL, &unknown))
        return JSON_FAIL(json, error, "this name is taken");
    return read_key_as_name(reader, json, &buffer->name) &&
           json_expect_object(json, keys, COUNT_OF(keys), error) &&
           json_to_count(json_member(&json, "bytes"), 0, MAX_BUFFER_BYTES, &buffer->bytes, error) &&
           json_to_count(json_member(&json, "bytes_per_decal"), 0, MAX_BYTES_EACH, &buffer->bytes_per_decal,
                         error) &&
           json_to_count(json_member(&json, "bytes_per_pixel"), 0, MAX_BYTES_EACH, &buffer->bytes_per_pixel,
                         error) &&
           (buffer->bytes + buffer->bytes_per_decal + buffer->bytes_per_pixel > 0 ||
            JSON_FAIL(json, error, "it needs a size: bytes, bytes_per_decal or bytes_per_pixel"));
}

static bool read_buffers(Reader *reader, Json json) {
    Buffer *buffers = reader->frame->buffers;
    const char **names = reader->names + FIRST_BUFFER_NAME;
    names[STORAGE_DECALS] = buffers[STORAGE_DECALS].name = "decals";
    names[STORAGE_DECAL_LISTS] = buffers[STORAGE_DECAL_LISTS].name = "decal-lists";
    if (!json_expect_object(json, NULL, 0, reader->error))
        return false;
    size_t next = FIRST_OWN_STORAGE;
    for (void *at = json_object_iter(json.value); at; at = json_object_iter_next(json.value, at)) {
        const Json member = member_unless_null(&json, json_object_iter_key(at));
        if (!member.value)
            continue;
        if (next == MAX_BUFFERS)
            return JSON_FAIL(member, reader->error, "there may be %d buffers of your own",
                             MAX_BUFFERS - FIRST_OWN_STORAGE);
        if (!read_buffer(reader, member, &buffers[next]))
            return false;
        names[next] = buffers[next].name;
        next++;
    }
    return true;
}

// Appends a line of GLSL for each.
static bool read_defines(const Reader *reader, Json json, Text *glsl) {
    if (!json_expect_object(json, NULL, 0, reader->error))
        return false;
    for (void *at = json_object_iter(json.value); at; at = json_object_iter_next(json.value, at)) {
        const Json define = member_unless_null(&json, json_object_iter_key(at));
        const size_t length = strlen(define.key);
        double number = 0;
        if (strspn(define.key, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") != length || define.key[0] < 'A')
            return JSON_FAIL(define, reader->error, "a macro's name is capitals, digits and underscores");
        if (!json_to_number(define, INT32_MIN, INT32_MAX, &number, reader->error))
            return false;
        if (json_is_integer(define.value))
            text_add(glsl, "#undef %s\n#define %s %.0f\n", define.key, define.key, number);
        else if (define.value)
            text_add(glsl, "#undef %s\n#define %s %.9e\n", define.key, define.key, number);
    }
    return true;
}

static bool read_depth_state(const Reader *reader, const Json *json, Pass *pass) {
    static const char *const tests[] = {[DEPTH_ALWAYS] = "always",
                                        [DEPTH_NEARER_OR_EQUAL] = "nearer-or-equal",
                                        [DEPTH_EQUAL] = "equal",
                                        [DEPTH_FARTHER_OR_EQUAL] = "farther-or-equal"};
    const Json test = json_member(json, "test");
    size_t index = 0;
    const bool read = json_require(test, reader->error) &&
                      json_to_choice(test, "depth test", tests, COUNT_OF(tests), &index, reader->error) &&
                      json_to_bool(json_member(json, "write"), &pass->depth_write, reader->error);
    pass->depth_test = (DepthTest)index;
    return read;
}

static bool read_target(Reader *reader, Json json, Pass *pass) {
    static const char *const color_keys[] = {"load", "blend", NULL};
    static const char *const depth_keys[] = {"load", "test", "write"};
    static const char *const blends[] = {[BLEND_REPLACE] = "replace",
                                         [BLEND_OVER] = "over",
                                         [BLEND_OVER_OR_STAIN] = "over-or-stain",
                                         [BLEND_DBUFFER] = "dbuffer",
                                         [BLEND_ADD] = "add"};
    Error *error = reader->error;
    size_t id = 0;
    size_t load = LOAD_LOAD;
    size_t blend = BLEND_REPLACE;
    if (!name_find("attachment", json.key, reader->names, TECHNIQUE_ATTACHMENTS, &id, error))
        return JSON_FAIL_IN(json, error);
    if (!json.value || !reader->frame->attachments[id].name) {
        ARENA_PUSH(reader->arena, pass->dropped_targets.items, pass->dropped_targets.count,
                   reader->names[id]);
        return true;
    }
    if (!json_expect_object(json, id == DEPTH ? depth_keys : color_keys, COUNT_OF(depth_keys), error) ||
        !json_to_choice(json_member(&json, "load"), "load action", load_names, COUNT_OF(load_names), &load,
                        error) ||
        !json_to_choice(json_member(&json, "blend"), "blend", blends, COUNT_OF(blends), &blend, error) ||
        (id == DEPTH && !read_depth_state(reader, &json, pass)))
        return false;
    const size_t count = pass_target_count(pass);
    if (id != DEPTH && count - (pass_target(pass, DEPTH) != NULL) == MAX_TARGETS - 1)
        return JSON_FAIL(json, error, "a pass has at most %d colour targets", MAX_TARGETS - 1);
    pass->targets[count] = (Target){(AttachmentId)id, (Load)load, .blend = (Blend)blend};
    return true;
}

static bool read_targets(Reader *reader, Json json, Pass *pass) {
    if (!json_expect_object(json, NULL, 0, reader->error))
        return false;
    for (void *at = json_object_iter(json.value); at; at = json_object_iter_next(json.value, at))
        if (!read_target(reader, member_unless_null(&json, json_object_iter_key(at)), pass))
            return false;
    return true;
}

static bool read_reads(Reader *reader, Json json, bool on_tile, Pass *pass) {
    AttachmentId *list = on_tile ? pass->inputs : pass->sampled;
    uint32_t seen = 0;
    if (!json_expect_array(json, 0, NAME_COUNT, reader->error))
        return false;
    for (size_t i = 0; i < json_array_size(json.value); i++) {
        const Json item = json_item(&json, i);
        size_t id = 0;
        if (!json_to_choice(item, "attachment or buffer", reader->names, NAME_COUNT, &id, reader->error))
            return false;
        if (seen >> id & 1)
            return JSON_FAIL(item, reader->error, "'%s' is listed twice", reader->names[id]);
        seen |= 1U << id;
        if (id >= FIRST_BUFFER_NAME)
            pass->buffers_read |= 1U << (id - FIRST_BUFFER_NAME);
        else if (!reader->frame->attachments[id].name)
            ARENA_PUSH(reader->arena, pass->dropped_reads.items, pass->dropped_reads.count,
                       reader->names[id]);
        else if (attachment_list_count(list) == READ_SLOTS)
            return JSON_FAIL(item, reader->error, "a pass reads at most %d attachments", READ_SLOTS);
        else
            list[attachment_list_count(list)] = (AttachmentId)id;
    }
    pass->joins = on_tile && !list[0];
    return true;
}

static bool read_writes(const Reader *reader, Json json, Pass *pass) {
    if (!json_expect_array(json, 1, MAX_BUFFERS, reader->error))
        return false;
    for (size_t i = 0; i < json_array_size(json.value); i++) {
        size_t index = 0;
        if (!json_to_choice(json_item(&json, i), "buffer", reader->names + FIRST_BUFFER_NAME, MAX_BUFFERS,
                            &index, reader->error))
            return false;
        if (index == STORAGE_DECALS)
            return JSON_FAIL(json_item(&json, i), reader->error, "the CPU alone writes 'decals'");
        pass->buffers_written |= 1U << index;
    }
    return true;
}

static bool read_shader(const Reader *reader, Json json, Pass *pass) {
    const char *name = NULL;
    Text unused;
    if (!json_require(json, reader->error) || !json_to_string(reader->arena, json, &name, reader->error))
        return false;
    pass->shader = technique_file_is_builtin(name)
                       ? string_format(reader->arena, SHADER_LIBRARY "%s", name + strlen(BUILTIN_TECHNIQUES))
                       : path_join(reader->arena, reader->folder, name);
    Arena scratch = {0};
    const bool found = technique_file_read(&scratch, pass->shader, &unused, reader->error);
    arena_free(&scratch);
    return found || JSON_FAIL_IN(json, reader->error);
}

static bool read_compute_pass(Reader *reader, const Json *json, Pass *pass) {
    static const char *const keys[] = {"dispatch", "shader", "defines", "reads", "writes"};
    static const char *const grids[] = {
        [DISPATCH_PIXELS] = "pixels", [DISPATCH_DECALS] = "decals", [DISPATCH_TILES] = "tiles"};
    size_t grid = 0;
    const bool read = json_expect_object(*json, keys, COUNT_OF(keys), reader->error) &&
                      json_to_choice(json_member(json, "dispatch"), "dispatch", grids, COUNT_OF(grids), &grid,
                                     reader->error) &&
                      read_reads(reader, member_unless_null(json, "reads"), false, pass) &&
                      json_require(json_member(json, "writes"), reader->error) &&
                      read_writes(reader, json_member(json, "writes"), pass);
    pass->dispatch = (Dispatch)grid;
    return read;
}

static bool read_raster_pass(Reader *reader, const Json *json, Pass *pass) {
    static const char *const keys[] = {"draws",   "dispatch", "shader", "defines", "reads",
                                       "on_tile", "targets",  "stage",  "blended"};
    static const char *const kinds[] = {
        [DRAW_OBJECT_DEPTH] = "object-depth", [DRAW_OBJECTS] = "objects",
        [DRAW_DECAL_BOXES] = "decal-boxes",   [DRAW_EMISSIVE_BOXES] = "emissive-boxes",
        [DRAW_DECAL_MESHES] = "decal-meshes", [DRAW_EMISSIVE_MESHES] = "emissive-meshes",
        [DRAW_FULL_SCREEN] = "full-screen"};
    static const char *const stages[] = {"0 (before the base pass)", "1 (after the base pass)",
                                         "2 (before lighting)", "3 (mobile)"};
    Error *error = reader->error;
    const Json draws = json_member(json, "draws");
    const Json targets = json_member(json, "targets");
    size_t kind = 0;
    bool on_tile = false;
    uint32_t stage = COUNT_OF(stages);
    const bool read =
        json_expect_object(*json, keys, COUNT_OF(keys), error) && json_require(draws, error) &&
        json_to_choice(draws, "kind of draw", kinds, COUNT_OF(kinds), &kind, error) &&
        json_to_count(member_unless_null(json, "stage"), 0, COUNT_OF(stages) - 1, &stage, error) &&
        json_to_bool(member_unless_null(json, "on_tile"), &on_tile, error) &&
        json_to_bool(member_unless_null(json, "blended"), &pass->blended, error) &&
        read_reads(reader, member_unless_null(json, "reads"), on_tile, pass) &&
        json_require(targets, error) && read_targets(reader, targets, pass);
    pass->draw = (DrawKind)kind;
    pass->stage = stage < COUNT_OF(stages) ? stages[stage] : NULL;
    return read && (!pass->blended || pass->draw == DRAW_OBJECTS || pass_draws_meshes(pass) ||
                    JSON_FAIL(json_member(json, "blended"), error,
                              "only objects and decal meshes can be blended ones"));
}

static bool read_pass(Reader *reader, const Json *root, Json json) {
    Frame *frame = reader->frame;
    if (frame->pass_count == MAX_TECHNIQUE_PASSES)
        return JSON_FAIL(json, reader->error, "a technique has at most %d passes", MAX_TECHNIQUE_PASSES);
    if (string_equal(json.key, "frame"))
        return JSON_FAIL(json, reader->error, "results use this name for the whole frame");
    Pass *pass = &frame->passes[frame->pass_count++];
    Text defines = {.arena = reader->arena};
    if (!read_key_as_name(reader, json, &pass->name) ||
        !(json_member(&json, "dispatch").value ? read_compute_pass : read_raster_pass)(reader, &json, pass) ||
        !read_shader(reader, json_member(&json, "shader"), pass) ||
        !read_defines(reader, member_unless_null(root, "defines"), &defines) ||
        !read_defines(reader, member_unless_null(&json, "defines"), &defines))
        return false;
    pass->defines = text_string(&defines);
    return last_pass_is_sound(reader->technique, &json, reader->error);
}

bool read_frame(Arena *arena, const Json *root, const char *folder, Technique *technique, Error *error) {
    Reader reader = {arena, folder, technique, &technique->frame, .error = error};
    const Frame *frame = &technique->frame;
    const Json passes = json_member(root, "passes");
    if (!read_attachments(&reader, json_member(root, "attachments")) ||
        !read_buffers(&reader, member_unless_null(root, "buffers")) || !json_require(passes, error) ||
        !json_expect_object(passes, NULL, 0, error))
        return false;
    for (void *at = json_object_iter(passes.value); at; at = json_object_iter_next(passes.value, at)) {
        const Json pass = member_unless_null(&passes, json_object_iter_key(at));
        if (pass.value && !read_pass(&reader, root, pass))
            return false;
    }
    return (frame->pass_count > 0 && pass_target(&frame->passes[frame->pass_count - 1], SCENE_COLOR)) ||
           JSON_FAIL(passes, error, "the last pass must draw to scene-color, which is the picture");
}
