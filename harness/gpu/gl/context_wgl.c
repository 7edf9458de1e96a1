// Contexts from WGL, which needs a window to choose a driver by. The window is never shown.
#include <windows.h>
// They are macros there, and members of ours.
#undef near
#undef far

#include "base/system.h"
#include "harness/gpu/gl/context.h"

// From WGL_ARB_create_context.
enum {
    WGL_CONTEXT_MAJOR_VERSION = 0x2091,
    WGL_CONTEXT_MINOR_VERSION = 0x2092,
    WGL_CONTEXT_FLAGS = 0x2094,
    WGL_CONTEXT_DEBUG_BIT = 1
};
typedef HGLRC WINAPI CreateContextAttribs(HDC surface, HGLRC shared, const int *attributes);

// WGL offers no choice of GPU. On a laptop with two, these ask NVIDIA's and AMD's drivers for the faster.
__declspec(dllexport) const DWORD NvOptimusEnablement = 1;
__declspec(dllexport) const DWORD AmdPowerXpressRequestHighPerformance = 1;

// The driver has only the functions that are newer than OpenGL 1.1.
static GLADapiproc gl_function(const char *name) {
    GLADapiproc function = system_library_function("opengl32.dll", name);
    return function ? function : (GLADapiproc)wglGetProcAddress(name);
}

uint32_t gl_context_device_count(bool es, Error *error) {
    return !es || UNSUPPORTED(error, "Windows has no OpenGL ES");
}

bool gl_context_open(const GlContextRequest *request, GlContext *context, Error *error) {
    const PIXELFORMATDESCRIPTOR format = {sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                          PFD_TYPE_RGBA, 32};
    HWND window = CreateWindowA("STATIC", "decalbench", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    HDC surface = context->display = window ? GetDC(window) : NULL;
    if (surface && SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format))
        context->handle = wglCreateContext(surface);
    if (!context->handle || !wglMakeCurrent(surface, context->handle))
        return UNSUPPORTED(error, "WGL cannot open it (error %lu)", GetLastError());
    // Only a context of the old kind can hand out the function that makes the new kind.
    if (request->major >= 3) {
        CreateContextAttribs *create = (CreateContextAttribs *)gl_function("wglCreateContextAttribsARB");
        const int attributes[] = {WGL_CONTEXT_MAJOR_VERSION,
                                  request->major,
                                  WGL_CONTEXT_MINOR_VERSION,
                                  request->minor,
                                  WGL_CONTEXT_FLAGS,
                                  request->debug ? WGL_CONTEXT_DEBUG_BIT : 0,
                                  0};
        HGLRC old = context->handle;
        context->handle = create ? create(surface, NULL, attributes) : NULL;
        wglMakeCurrent(surface, context->handle);
        wglDeleteContext(old);
    }
    return (context->handle && gladLoadGL(gl_function)) ||
           UNSUPPORTED(error, "it lacks OpenGL %d.%d", request->major, request->minor);
}

GlContext gl_context_suspend(void) {
    const GlContext context = {wglGetCurrentDC(), wglGetCurrentContext()};
    wglMakeCurrent(NULL, NULL);
    return context;
}

void gl_context_resume(GlContext context) {
    if (context.handle)
        wglMakeCurrent(context.display, context.handle);
}

void gl_context_close(GlContext *context) {
    if (context->handle) {
        wglMakeCurrent(NULL, NULL);
        wglDeleteContext(context->handle);
    }
    HWND window = context->display ? WindowFromDC(context->display) : NULL;
    if (window) {
        ReleaseDC(window, context->display);
        DestroyWindow(window);
    }
    *context = (GlContext){0};
}
