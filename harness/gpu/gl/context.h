// Contexts that show no window: from EGL (context_egl.c), or from WGL on Windows (context_wgl.c).
#pragma once

#include "harness/gpu/backend.h"

#include <glad/gl.h>

typedef struct GlContext {
    void *display; // EGL's, or the device context of WGL's hidden window
    void *handle;
} GlContext;

typedef struct GlContextRequest {
    uint32_t device; // below gl_context_device_count
    bool es;
    int major, minor; // the least version; drivers give the newest that is compatible with it
    bool debug;
} GlContextRequest;

// 0, with the reason, if there are none.
uint32_t gl_context_device_count(bool es, Error *error);
// Makes it current, and loads GL's functions. It must be closed even after a failure.
bool gl_context_open(const GlContextRequest *request, GlContext *context, Error *error);
// Leaves this thread with no context, so that a window can use its own, and returns the one that it had, if
// any.
GlContext gl_context_suspend(void);
void gl_context_resume(GlContext context);
// The context takes every object with it.
void gl_context_close(GlContext *context);
