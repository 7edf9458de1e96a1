// What a device must have, and what it says of itself.
#include "harness/gpu/gl/internal.h"

#include <stdio.h>

// GL has no query for these. They are the least that Direct3D and Vulkan demand of the same hardware.
enum { GL_SUBTEXEL_BITS = 8, GL_MIP_BITS = 4 };

bool gl_check(const char *doing, Error *error) {
    const GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY)
        return GPU_FAILED(error, "out of device memory while %s", doing);
    if (code == GL_CONTEXT_LOST)
        return FAIL_AS(error, ERROR_DEVICE_LOST, "the device was lost while %s", doing);
    return code == GL_NO_ERROR || GPU_FAILED(error, "GL error 0x%04x while %s", code, doing);
}

void gl_label(GLenum kind, GLuint handle, const char *name) {
    char label[128]; // below the least limit that GL allows
    snprintf(label, sizeof label, "%s", name);
    glObjectLabel(kind, handle, -1, label);
}

uint32_t gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return (uint32_t)value;
}

static void GLAD_API_PTR keep_first_error(GLenum source, GLenum type, GLuint id, GLenum severity,
                                          GLsizei length, const GLchar *message, const void *context) {
    Error *validation = (Error *)context;
    (void)source;
    (void)id;
    (void)severity;
    (void)length;
    if ((type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) && !validation->message[0])
        error_set(validation, ERROR_FAILED, "validation: %s", message);
}

// All but clip control are part of OpenGL ES 3.2.
static bool check_es_extensions(Error *error) {
    const bool core = GLAD_GL_ES_VERSION_3_2;
    const struct {
        bool present;
        const char *name;
    } needs[] = {{GLAD_GL_EXT_clip_control, "GL_EXT_clip_control"},
                 {core || GLAD_GL_EXT_color_buffer_float, "GL_EXT_color_buffer_float"},
                 {core || GLAD_GL_OES_draw_buffers_indexed || GLAD_GL_EXT_draw_buffers_indexed,
                  "GL_OES_draw_buffers_indexed"},
                 {core || GLAD_GL_KHR_debug, "GL_KHR_debug"}};
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (!needs[i].present)
            return UNSUPPORTED(error, "it lacks %s", needs[i].name);
    return true;
}

bool gl_create_context(Gl *gl, bool validate, Error *error) {
    const bool es = gl->info.backend == BACKEND_GLES;
    const GlContextRequest request = {gl->info.api_index, es, es ? 3 : 4, es ? 1 : 5, validate};
    if (!gl_context_open(&request, &gl->context, error) || (es && !check_es_extensions(error)))
        return false;
    if (validate) {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(keep_first_error, &gl->validation);
    }
    // The projection has already negated y, so GL's first row is the picture's top and windings are reversed.
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glFrontFace(GL_CW);
    glDisable(GL_DITHER);
    if (!es)
        glEnable(GL_FRAMEBUFFER_SRGB);
    return gl_check("opening the device", error);
}

static void query_sample_offsets(DeviceInfo *info) {
    GLuint texture = 0;
    GLuint framebuffer = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture);
    glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, 2, 2, GL_TRUE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D_MULTISAMPLE, texture, 0);
    for (GLuint sample = 0; sample < 4; sample++)
        glGetMultisamplefv(GL_SAMPLE_POSITION, sample, info->sample_offsets[sample]);
}

static bool has_subgroups(void) {
    const GLuint needed = GL_SUBGROUP_FEATURE_VOTE_BIT_KHR | GL_SUBGROUP_FEATURE_BALLOT_BIT_KHR;
    return GLAD_GL_KHR_shader_subgroup &&
           (gl_integer(GL_SUBGROUP_SUPPORTED_STAGES_KHR) & GL_FRAGMENT_SHADER_BIT) &&
           (gl_integer(GL_SUBGROUP_SUPPORTED_FEATURES_KHR) & needed) == needed;
}

static void describe(DeviceInfo *info) {
    const bool es = info->backend == BACKEND_GLES;
    snprintf(info->name, sizeof info->name, "%s", (const char *)glGetString(GL_RENDERER));
    snprintf(info->vendor, sizeof info->vendor, "%s", (const char *)glGetString(GL_VENDOR));
    snprintf(info->driver, sizeof info->driver, "%s", (const char *)glGetString(GL_VERSION));
    GLubyte uuid[GL_UUID_SIZE_EXT] = {0};
    if (GLAD_GL_EXT_memory_object)
        glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, 0, uuid);
    device_identify(info, GLAD_GL_EXT_memory_object ? uuid : NULL);
    static const char *const software[] = {"llvmpipe", "softpipe", "swiftshader"};
    for (size_t i = 0; i < COUNT_OF(software); i++)
        info->software |= string_contains_nocase(info->name, software[i]);
    info->platform = (Platform){es && GLAD_GL_EXT_shader_framebuffer_fetch &&
                                    GLAD_GL_ARM_shader_framebuffer_fetch_depth_stencil,
                                true,
                                es ? API_GLES : API_GL,
                                .gles_3_1 = es && !GLAD_GL_ES_VERSION_3_2,
                                .subgroups = has_subgroups(),
                                .favours_divergent_loops = string_starts_with(info->vendor, "NVIDIA") ||
                                                           string_starts_with(info->name, "Mali"),
                                .max_draw_buffers = gl_integer(GL_MAX_DRAW_BUFFERS)};
    info->subpixel_bits = gl_subpixel_bits(es);
    info->subtexel_bits = GL_SUBTEXEL_BITS;
    info->mip_bits = GL_MIP_BITS;
    info->max_image_side = gl_integer(GL_MAX_TEXTURE_SIZE);
    GLint timestamp_bits = 0;
    if (!es || GLAD_GL_EXT_disjoint_timer_query)
        glGetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &timestamp_bits);
    info->tick_ms = timestamp_bits > 0 ? 1e-6 : 0;
    info->counters = !es && GLAD_GL_ARB_pipeline_statistics_query;
    query_sample_offsets(info);
}

// Its name can be had only from a context, so the oldest kind is asked for.
static void add_shortfall(BackendId id, uint32_t index, const Error *reason, DeviceList *list) {
    const bool es = id == BACKEND_GLES;
    GlContext context = {0};
    Error unused;
    char name[512];
    if (gl_context_open(&(GlContextRequest){index, es, es ? 2 : 1}, &context, &unused))
        snprintf(name, sizeof name, "%s (%s)", (const char *)glGetString(GL_RENDERER),
                 (const char *)glGetString(GL_VERSION));
    else
        snprintf(name, sizeof name, "device %u", index);
    gl_context_close(&context);
    device_list_add_shortfall(list, name, reason);
}

void gl_enumerate(BackendId id, DeviceList *list) {
    const uint32_t count = gl_context_device_count(id == BACKEND_GLES, &list->absence);
    for (uint32_t i = 0; i < count; i++) {
        Gl gl = {.info = {id, i}};
        Error reason;
        if (gl_create_context(&gl, false, &reason)) {
            describe(&gl.info);
            list->devices[list->count++] = gl.info;
        } else {
            add_shortfall(id, i, &reason, list);
        }
        // Only now, since Panfrost can crash if its display is closed and opened again.
        gl_context_close(&gl.context);
    }
}
