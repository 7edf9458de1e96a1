// Contexts on EGL devices, which need no display.
#include "base/system.h"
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

static GLADapiproc egl_function(const char *name) {
    GLADapiproc function = system_library_function("libEGL.so.1", name);
    return function || !eglGetProcAddress ? function : eglGetProcAddress(name);
}

static bool egl_devices(EGLDeviceEXT devices[MAX_BACKEND_DEVICES], EGLint *count, Error *error) {
    if (!system_library_function("libEGL.so.1", "eglGetProcAddress"))
        return UNSUPPORTED(error, "EGL (libEGL.so.1) is not installed");
    if (!gladLoadEGL(EGL_NO_DISPLAY, egl_function) || !eglQueryDevicesEXT || !eglGetPlatformDisplayEXT ||
        !eglQueryDevicesEXT(MAX_BACKEND_DEVICES, devices, count) || *count == 0)
        return UNSUPPORTED(error, "no EGL driver lists a device");
    return true;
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

bool gl_create_context(Gl *gl, bool validate, Error *error) {
    const bool es = gl->info.backend == BACKEND_GLES;
    EGLDeviceEXT devices[MAX_BACKEND_DEVICES];
    EGLint count = 0;
    if (!egl_devices(devices, &count, error))
        return false;
    gl->display = gl->info.api_index < (uint32_t)count
                      ? eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[gl->info.api_index], NULL)
                      : EGL_NO_DISPLAY;
    if (!gl->display || !eglInitialize(gl->display, NULL, NULL) || !gladLoadEGL(gl->display, egl_function) ||
        !GLAD_EGL_VERSION_1_4)
        return UNSUPPORTED(error, "no EGL device can be opened");
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 es ? 3 : 4,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 es ? 2 : 5,
                                 validate ? EGL_CONTEXT_OPENGL_DEBUG : EGL_NONE,
                                 EGL_TRUE,
                                 EGL_NONE};
    if (eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API))
        gl->context = eglCreateContext(gl->display, NULL, EGL_NO_CONTEXT, attributes);
    if (!gl->context || !eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context) ||
        !(es ? gladLoadGLES2 : gladLoadGL)(eglGetProcAddress))
        return UNSUPPORTED(error, "no device has %s", es ? "OpenGL ES 3.2" : "OpenGL 4.5");
    if (es && !GLAD_GL_EXT_clip_control)
        return UNSUPPORTED(error, "OpenGL ES lacks GL_EXT_clip_control");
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

// The context takes every object with it.
void gl_destroy_context(const Gl *gl) {
    if (gl->context) {
        eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(gl->display, gl->context);
    }
    if (gl->display)
        eglTerminate(gl->display);
}

static uint32_t integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return (uint32_t)value;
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
                                    GLAD_GL_ARM_shader_framebuffer_fetch_depth_stencil &&
                                    integer(GL_MAX_DRAW_BUFFERS) >= 8,
                                true, es ? API_GLES : API_GL};
    info->subpixel_bits = integer(GL_SUBPIXEL_BITS);
    info->subtexel_bits = GL_SUBTEXEL_BITS;
    info->mip_bits = GL_MIP_BITS;
    info->max_image_side = integer(GL_MAX_TEXTURE_SIZE);
    GLint timestamp_bits = 0;
    if (!es || GLAD_GL_EXT_disjoint_timer_query)
        glGetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &timestamp_bits);
    info->tick_ms = timestamp_bits > 0 ? 1e-6 : 0;
    info->counters = !es && GLAD_GL_ARB_pipeline_statistics_query;
    query_sample_offsets(info);
}

void gl_enumerate(BackendId id, DeviceList *list) {
    EGLDeviceEXT devices[MAX_BACKEND_DEVICES];
    EGLint count = 0;
    if (!egl_devices(devices, &count, &list->absence))
        return;
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        Gl gl = {.info = {id, i}};
        if (gl_create_context(&gl, false, &list->absence)) {
            describe(&gl.info);
            list->devices[list->count++] = gl.info;
        }
        gl_destroy_context(&gl);
    }
}
