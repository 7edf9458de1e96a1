// Contexts on EGL devices, which need no display.
#include "base/system.h"
#include "harness/gpu/gl/context.h"

#include <glad/egl.h>

static GLADapiproc egl_function(const char *name) {
    GLADapiproc function = system_library_function("libEGL.so.1", name);
    PFNEGLGETPROCADDRESSPROC find =
        (PFNEGLGETPROCADDRESSPROC)system_library_function("libEGL.so.1", "eglGetProcAddress");
    return function ? function : find(name);
}

static bool egl_devices(EGLDeviceEXT devices[MAX_BACKEND_DEVICES], EGLint *count, Error *error) {
    if (!system_library_function("libEGL.so.1", "eglGetProcAddress"))
        return UNSUPPORTED(error, "EGL (libEGL.so.1) is not installed");
    if (!gladLoadEGL(EGL_NO_DISPLAY, egl_function) || !eglQueryDevicesEXT || !eglGetPlatformDisplayEXT ||
        !eglQueryDevicesEXT(MAX_BACKEND_DEVICES, devices, count) || *count == 0)
        return UNSUPPORTED(error, "no EGL driver lists a device");
    return true;
}

uint32_t gl_context_device_count(bool es, Error *error) {
    EGLDeviceEXT devices[MAX_BACKEND_DEVICES];
    EGLint count = 0;
    (void)es;
    return egl_devices(devices, &count, error) ? (uint32_t)count : 0;
}

bool gl_context_open(const GlContextRequest *request, GlContext *context, Error *error) {
    EGLDeviceEXT devices[MAX_BACKEND_DEVICES];
    EGLint count = 0;
    if (!egl_devices(devices, &count, error))
        return false;
    EGLDisplay display = context->display =
        request->device < (uint32_t)count
            ? eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[request->device], NULL)
            : EGL_NO_DISPLAY;
    if (!display || !eglInitialize(display, NULL, NULL) || !gladLoadEGL(display, egl_function) ||
        !GLAD_EGL_VERSION_1_4)
        return UNSUPPORTED(error, "EGL cannot open it");
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 request->major,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 request->minor,
                                 request->debug ? EGL_CONTEXT_OPENGL_DEBUG : EGL_NONE,
                                 EGL_TRUE,
                                 EGL_NONE};
    if (eglBindAPI(request->es ? EGL_OPENGL_ES_API : EGL_OPENGL_API))
        context->handle = eglCreateContext(display, NULL, EGL_NO_CONTEXT, attributes);
    return (context->handle && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->handle) &&
            (request->es ? gladLoadGLES2 : gladLoadGL)(eglGetProcAddress)) ||
           UNSUPPORTED(error, "it lacks OpenGL %s%d.%d", request->es ? "ES " : "", request->major,
                       request->minor);
}

GlContext gl_context_suspend(void) {
    if (!eglGetCurrentContext || !eglGetCurrentContext())
        return (GlContext){0};
    const GlContext context = {eglGetCurrentDisplay(), eglGetCurrentContext()};
    eglMakeCurrent(context.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    return context;
}

void gl_context_resume(GlContext context) {
    if (context.handle)
        eglMakeCurrent(context.display, EGL_NO_SURFACE, EGL_NO_SURFACE, context.handle);
}

void gl_context_close(GlContext *context) {
    if (context->handle) {
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(context->display, context->handle);
    }
    if (context->display)
        eglTerminate(context->display);
    *context = (GlContext){0};
}
