#include "harness/render/pipelines/shader_source.h"

#include "base/file.h"
#include "harness/render/assets/records.h"
#include "harness/render/technique/technique_file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SHADER_FILES = 64 };

typedef struct Assembly {
    Arena *arena;
    Strings files;
    Text extensions; // GLSL wants them before any declaration
    Text body;
    Error *error;
} Assembly;

static bool add_file(Assembly *assembly, const char *path);

// <name> is in the library, and "name" beside the file that includes it.
static bool add_include(Assembly *assembly, const char *from, const char *operand) {
    const size_t length = strcspn(operand + (operand[0] != '\0'), operand[0] == '<' ? ">" : "\"");
    if ((operand[0] != '<' && operand[0] != '"') || !operand[1 + length])
        return FAIL(assembly->error, "#include takes <library.glsl> or \"own.glsl\"");
    const char *name = string_format(assembly->arena, "%.*s", (int)length, operand + 1);
    return add_file(assembly, operand[0] == '<'
                                  ? string_format(assembly->arena, SHADER_LIBRARY "%s", name)
                                  : path_join(assembly->arena, path_folder(assembly->arena, from), name));
}

// What follows the directive, or null if the line is not that directive.
static const char *directive_operand(const char *line, const char *directive) {
    line += strspn(line, " \t");
    if (line[0] != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    return string_starts_with(line, directive)
               ? line + strlen(directive) + strspn(line + strlen(directive), " \t")
               : NULL;
}

// Each file is included once. The renderer chooses the version, so a shader's own is passed over.
static bool add_file(Assembly *assembly, const char *path) {
    for (size_t i = 0; i < assembly->files.count; i++)
        if (string_equal(assembly->files.items[i], path))
            return true;
    Text text;
    if (assembly->files.count == MAX_SHADER_FILES)
        return FAIL(assembly->error, "a shader includes at most %d files", MAX_SHADER_FILES);
    if (!technique_file_read(assembly->arena, path, &text, assembly->error))
        return false;
    const char *glsl = text_string(&text);
    if (strlen(glsl) != text.length)
        return FAIL(assembly->error, "%s:1: this is not UTF-8 text; save it as UTF-8", path);
    ARENA_PUSH(assembly->arena, assembly->files.items, assembly->files.count, path);
    const size_t number = assembly->files.count;
    Strings lines = {0};
    string_split(assembly->arena, glsl + (string_starts_with(glsl, "\xEF\xBB\xBF") ? 3 : 0), '\n', &lines);
    text_add(&assembly->body, "#line 1 %zu\n", number);
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const char *included = directive_operand(line, "include");
        const bool extension = directive_operand(line, "extension") != NULL;
        if (included && !add_include(assembly, path, included))
            return FAIL_IN(assembly->error, "%s:%zu", path, i + 1);
        if (extension)
            text_add(&assembly->extensions, "#line %zu %zu\n%s\n", i + 1, number, line);
        if (included)
            text_add(&assembly->body, "#line %zu %zu\n", i + 2, number);
        else
            text_add(&assembly->body, "%s\n", extension || directive_operand(line, "version") ? "" : line);
    }
    return true;
}

uint32_t target_location(const Plan *plan, size_t pass, ShaderApi api, AttachmentId id) {
    const RenderPass *render_pass = plan_render_pass_of(plan, pass);
    uint32_t location = 0;
    for (size_t i = 0;; i++) {
        const AttachmentId other = api == API_VULKAN ? plan->frame.passes[pass].targets[i].attachment
                                                     : render_pass->uses[i].attachment;
        if (other == id)
            return location;
        location += other != DEPTH && other != RESOLVED;
    }
}

void dispatch_group_size(Dispatch dispatch, uint32_t size[2]) {
    size[0] = dispatch == DISPATCH_DECALS ? 64 : 8;
    size[1] = dispatch == DISPATCH_DECALS ? 1 : 8;
}

static void define_presence(Text *glsl, const char *verb, const char *name) {
    char *macro = glsl_identifier(glsl->arena, name);
    for (char *c = macro; *c; c++)
        *c = (char)toupper((unsigned char)*c);
    text_add(glsl, "#define %s_%s\n", verb, macro);
}

// What an edit dropped stays as a plain variable, so that a shader need not ask and its code compiles away.
static void declare_targets(const ShaderRequest *request, Text *glsl) {
    const Frame *frame = &request->plan->frame;
    const Pass *pass = &frame->passes[request->pass];
    for (size_t i = 0; i < pass_target_count(pass); i++) {
        const AttachmentId id = pass->targets[i].attachment;
        const Attachment *attachment = &frame->attachments[id];
        if (id == DEPTH || (request->ignores_reads && id != SCENE_COLOR))
            continue;
        define_presence(glsl, "WRITES", attachment->name);
        text_add(glsl, "layout(location = %u) out %svec4 out_%s;\n",
                 target_location(request->plan, request->pass, request->platform.api, id),
                 attachment->format == FORMAT_RG16UI ? "u" : "",
                 glsl_identifier(glsl->arena, attachment->name));
    }
    for (size_t i = 0; i < pass->dropped_targets.count; i++)
        text_add(glsl, "vec4 out_%s;\n", glsl_identifier(glsl->arena, pass->dropped_targets.items[i]));
}

static void declare_read(const ShaderRequest *request, size_t slot, AttachmentId id, Text *glsl) {
    const Attachment *attachment = &request->plan->frame.attachments[id];
    const bool on_tile = request->plan->frame.passes[request->pass].inputs[0];
    const bool fragment = request->stage == STAGE_FRAGMENT;
    const char *name = glsl_identifier(glsl->arena, attachment->name);
    const char *u = attachment->format == FORMAT_RG16UI ? "u" : "";
    const char *ms = attachment->samples > 1 ? "MS" : "";
    define_presence(glsl, "READS", attachment->name);
    if (!on_tile) {
        text_add(glsl, "layout(BINDING(2, %zu)) uniform %ssampler2D%s attachment_%s;\n", BINDING_READS + slot,
                 u, ms, name);
        text_add(glsl, "%svec4 read_%s_at(ivec2 pixel) { return texelFetch(attachment_%s, pixel, %s); }\n", u,
                 name, name, ms[0] && fragment ? "gl_SampleID" : "0");
        if (fragment)
            text_add(glsl, "%svec4 read_%s() { return read_%s_at(ivec2(gl_FragCoord.xy)); }\n", u, name,
                     name);
    } else if (request->platform.api == API_VULKAN) {
        text_add(glsl,
                 "layout(input_attachment_index = %zu, BINDING(2, %zu)) uniform highp %ssubpassInput%s "
                 "attachment_%s;\n",
                 slot, BINDING_READS + slot, u, ms, name);
        text_add(glsl, "%svec4 read_%s() { return subpassLoad(attachment_%s%s); }\n", u, name, name,
                 ms[0] ? ", gl_SampleID" : "");
    } else if (id == DEPTH) {
        text_add(glsl, "vec4 read_depth() { return vec4(gl_LastFragDepthARM, 0.0, 0.0, 1.0); }\n");
    } else {
        text_add(
            glsl,
            "layout(location = %u) inout %svec4 attachment_%s;\n%svec4 read_%s() { return attachment_%s; }\n",
            target_location(request->plan, request->pass, request->platform.api, id), u, name, u, name, name);
    }
}

static void declare_reads(const ShaderRequest *request, Text *glsl) {
    const Frame *frame = &request->plan->frame;
    const Pass *pass = &frame->passes[request->pass];
    const AttachmentId *reads = pass_reads(pass);
    for (size_t slot = 0; slot < attachment_list_count(reads); slot++)
        declare_read(request, slot, reads[slot], glsl);
    for (size_t i = 0; i < pass->dropped_reads.count; i++) {
        const char *name = glsl_identifier(glsl->arena, pass->dropped_reads.items[i]);
        text_add(glsl, "vec4 read_%s() { return vec4(0.0, 0.0, 0.0, 1.0); }\n", name);
        text_add(glsl, "vec4 read_%s_at(ivec2 pixel) { return read_%s(); }\n", name, name);
    }
    for (size_t i = 0; i < MAX_BUFFERS; i++)
        if ((pass->buffers_read | pass->buffers_written) >> i & 1)
            text_add(glsl, "layout(std430, BINDING(0, %zu)) restrict %sbuffer Storage%zu { %s %s%s[]; };\n",
                     BINDING_STORAGE + i, pass->buffers_written >> i & 1 ? "" : "readonly ", i,
                     i == STORAGE_DECALS ? "DecalRecord" : "uint", i < FIRST_OWN_STORAGE ? "" : "buffer_",
                     glsl_identifier(glsl->arena, frame->buffers[i].name));
}

static void add_header(const ShaderRequest *request, const Text *extensions, Text *glsl) {
    static const char *const versions[] = {
        [API_VULKAN] = "450", [API_GL] = "450 core", [API_GLES] = "320 es"};
    static const char *const types[] = {"float",       "int",          "sampler2D",      "usampler2D",
                                        "sampler2DMS", "usampler2DMS", "sampler2DArray", "sampler3D"};
    const Frame *frame = &request->plan->frame;
    const Pass *pass = &frame->passes[request->pass];
    const ShaderApi api = request->platform.api;
    const bool reads = !request->ignores_reads && pass_reads(pass)[0];
    const bool on_tile = reads && pass->inputs[0] && request->stage == STAGE_FRAGMENT;
    const bool multisampled = reads && frame->attachments[pass_reads(pass)[0]].samples > 1;
    const bool gles_3_1 = request->platform.gles_3_1;
    text_add(glsl, "#version %s\n%s#line 1 0\n",
             gles_3_1 ? "310 es" : versions[request->checks_gles ? API_GLES : api], text_string(extensions));
    if (gles_3_1)
        text_add(glsl, "#ifdef GL_OES_gpu_shader5\n#extension GL_OES_gpu_shader5 : require\n"
                       "#else\n#define precise\n#endif\n");
    if (multisampled && gles_3_1 && request->stage != STAGE_COMPUTE)
        text_add(glsl, "#extension GL_OES_shader_multisample_interpolation : require\n%s",
                 request->stage == STAGE_FRAGMENT ? "#extension GL_OES_sample_variables : require\n" : "");
    if (on_tile && api != API_VULKAN)
        text_add(glsl, "#extension GL_EXT_shader_framebuffer_fetch : require\n"
                       "#extension GL_ARM_shader_framebuffer_fetch_depth_stencil : require\n");
    if (request->platform.subgroups && request->stage == STAGE_FRAGMENT)
        text_add(glsl, "#extension GL_KHR_shader_subgroup_vote : require\n"
                       "#extension GL_KHR_shader_subgroup_ballot : require\n#define SUBGROUPS\n");
    text_add(glsl, "#define FAVOURS_UNIFORM_LOOPS %d\n", !request->platform.favours_divergent_loops);
    if (on_tile)
        text_add(glsl, "#define ON_TILE\n");
    if (multisampled)
        text_add(glsl, "#define MULTISAMPLED\n");
    text_add(glsl, "%s%s%s%s%s", request->instanced ? "#define INSTANCED\n" : "",
             request->skinned ? "#define SKINNED\n" : "", request->stuck ? "#define STUCK\n" : "",
             request->blended ? "#define BLENDED\n" : "", request->parents ? "#define PARENTS\n" : "");
    for (size_t i = 0; i < COUNT_OF(types); i++)
        text_add(glsl, "precision highp %s;\n", types[i]);
    if (api == API_VULKAN)
        text_add(glsl, "layout(constant_id = 0) const uint FEATURES = 0u;\n");
    else
        text_add(glsl, "const uint FEATURES = %uu;\n", request->features);
    if (request->stage != STAGE_VERTEX && pass->defines)
        text_add(glsl, "%s", pass->defines);
}

bool shader_assemble(Arena *arena, const ShaderRequest *request, Shader *shader, Error *error) {
    Arena scratch = {0};
    Assembly assembly = {&scratch, .extensions = {.arena = &scratch}, .body = {.arena = &scratch},
                         .error = error};
    bool assembled = add_file(&assembly, SHADER_LIBRARY "common.glsl");
    if (request->platform.emulates_half_unpacking)
        assembled = assembled && add_file(&assembly, SHADER_LIBRARY "unpack_halves.glsl");
    text_add(&assembly.body, "#line 1 0\n");
    if (request->stage == STAGE_FRAGMENT)
        declare_targets(request, &assembly.body);
    if (request->stage != STAGE_VERTEX && !request->ignores_reads)
        declare_reads(request, &assembly.body);
    if (request->stage == STAGE_COMPUTE) {
        uint32_t size[2];
        dispatch_group_size(request->plan->frame.passes[request->pass].dispatch, size);
        text_add(&assembly.body, "layout(local_size_x = %u, local_size_y = %u) in;\n", size[0], size[1]);
    }
    assembled = assembled && add_file(&assembly, request->path);
    Text header = {.arena = &scratch};
    Text files = {.arena = arena};
    add_header(request, &assembly.extensions, &header);
    for (size_t i = 0; i < assembly.files.count; i++)
        text_add(&files, "%s\n", assembly.files.items[i]);
    *shader = (Shader){request->path, string_format(arena, "%s%s", header.bytes, assembly.body.bytes),
                       text_string(&files)};
    arena_free(&scratch);
    return assembled;
}

// glslang and Mesa write "FILE:LINE", and NVIDIA "FILE(LINE)".
void shader_explain(const Shader *shader, const char *log, char *message, size_t size) {
    Arena scratch = {0};
    Strings files = {0};
    Strings lines = {0};
    string_split(&scratch, shader->files, '\n', &files);
    string_split(&scratch, log, '\n', &lines);
    size_t first = 0;
    while (first + 1 < lines.count && !string_contains_nocase(lines.items[first], "error"))
        first++;
    const char *line = string_contains_nocase(lines.items[first], "error") ? lines.items[first] : log;
    line += string_starts_with(line, "ERROR: ") ? strlen("ERROR: ") : 0;
    char *rest = NULL;
    const size_t file = strtoul(line, &rest, 10);
    if (file > 0 && file < files.count && (*rest == ':' || *rest == '(')) {
        const char *path = files.items[file - 1];
        const size_t number = strtoul(rest + 1, &rest, 10);
        snprintf(message, size, "%s%s%s:%zu%s", string_equal(path, shader->path) ? "" : shader->path,
                 string_equal(path, shader->path) ? "" : ": ", path, number, rest + (*rest == ')'));
    } else {
        snprintf(message, size, "%s:1: %s", shader->path, line);
    }
    arena_free(&scratch);
}
