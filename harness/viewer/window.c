#include "harness/viewer/window.h"

#include "base/system.h"
#include "harness/gpu/gl/context.h"

#include <math.h>
#include <stdio.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

// clang-format off
#define GLFW_FUNCTIONS(X) \
    X(Init) X(Terminate) X(GetError) X(CreateWindow) X(SetWindowTitle) X(WindowShouldClose) X(GetWindowSize) \
    X(GetFramebufferSize) X(SetWindowUserPointer) X(SetInputMode) X(SetKeyCallback) \
    X(SetScrollCallback) X(SetCursorPosCallback) X(GetKey) X(SetMouseButtonCallback) X(GetCursorPos) X(PollEvents) \
    X(MakeContextCurrent) X(GetProcAddress) X(SwapInterval) X(SwapBuffers)
// clang-format on

typedef struct Glfw {
#define DECLARE(name) __typeof__(glfw##name) *name; // NOLINT(bugprone-macro-parentheses): a member's name
    GLFW_FUNCTIONS(DECLARE)
} Glfw;

// OpenGL 1.1, which any display has. glad's pointers belong to the backend's context.
typedef struct Blitter {
    void (*viewport)(int x, int y, int width, int height);
    void (*raster_position)(float x, float y);
    void (*pixel_zoom)(float x, float y);
    void (*draw_pixels)(int width, int height, unsigned format, unsigned type, const void *pixels);
} Blitter;

// A hand that clicks may move this far, in screen coordinates.
#define CLICK_SLOP 3.0

enum { GL_FORMAT_RGBA = 0x1908, GL_TYPE_UNSIGNED_BYTE = 0x1401 };

struct Window {
    Glfw glfw;
    Blitter gl;
    GLFWwindow *handle;
    Input pending;
    double cursor_x, cursor_y;
    bool cursor_known;
    bool pressed, dragging; // the left button, and whether it has left the place where it went down
    char title[256];
};

// A callback has nothing but the handle to go by.
static Window *window_of(GLFWwindow *handle) {
    return ((__typeof__(glfwGetWindowUserPointer) *)system_library_function(
        GLFW_LIBRARY, "glfwGetWindowUserPointer"))(handle);
}

static void on_key(GLFWwindow *handle, int key, int scancode, int event, int modifiers) {
    static const struct {
        int key;
        Action plain, shifted;
    } bindings[] = {
        {GLFW_KEY_T, ACTION_NEXT_TECHNIQUE, ACTION_PREVIOUS_TECHNIQUE},
        {GLFW_KEY_V, ACTION_NEXT_VIEW, ACTION_PREVIOUS_VIEW},
        {GLFW_KEY_SPACE, ACTION_TOGGLE_TIME, ACTION_TOGGLE_TIME},
        {GLFW_KEY_PERIOD, ACTION_NEXT_FRAME, ACTION_NEXT_FRAME},
        {GLFW_KEY_COMMA, ACTION_PREVIOUS_FRAME, ACTION_PREVIOUS_FRAME},
        {GLFW_KEY_H, ACTION_TOGGLE_TEXT, ACTION_TOGGLE_TEXT},
        {GLFW_KEY_R, ACTION_RESET, ACTION_RESET},
        {GLFW_KEY_P, ACTION_SAVE, ACTION_SAVE},
        {GLFW_KEY_ESCAPE, ACTION_QUIT, ACTION_QUIT},
    };
    (void)scancode;
    Input *input = &window_of(handle)->pending;
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        if (bindings[i].key == key && event == GLFW_PRESS && input->action_count < MAX_ACTIONS)
            input->actions[input->action_count++] =
                modifiers & GLFW_MOD_SHIFT ? bindings[i].shifted : bindings[i].plain;
}

static void on_scroll(GLFWwindow *handle, double across, double notches) {
    (void)across;
    window_of(handle)->pending.steering.wheel += (float)notches;
}

static void on_cursor(GLFWwindow *handle, double x, double y) {
    Window *window = window_of(handle);
    if (window->pressed) {
        window->dragging |= hypot(x - window->cursor_x, y - window->cursor_y) > CLICK_SLOP;
        if (!window->dragging)
            return;
        int height = 0;
        window->glfw.GetWindowSize(handle, NULL, &height);
        window->pending.steering.drag_right += (float)((x - window->cursor_x) / MAX(height, 1));
        window->pending.steering.drag_up += (float)((window->cursor_y - y) / MAX(height, 1));
    }
    window->cursor_x = x;
    window->cursor_y = y;
    window->cursor_known = true;
}

static void on_button(GLFWwindow *handle, int button, int event, int modifiers) {
    (void)modifiers;
    Window *window = window_of(handle);
    if (button != GLFW_MOUSE_BUTTON_LEFT)
        return;
    if (!window->cursor_known)
        window->glfw.GetCursorPos(handle, &window->cursor_x, &window->cursor_y);
    if (event == GLFW_RELEASE && window->pressed && !window->dragging) {
        int width = 0;
        int height = 0;
        window->glfw.GetWindowSize(handle, &width, &height);
        window->pending.clicked = true;
        window->pending.click[0] = (float)((window->cursor_x + 0.5) / MAX(width, 1));
        window->pending.click[1] = (float)((window->cursor_y + 0.5) / MAX(height, 1));
    }
    window->pressed = event == GLFW_PRESS;
    window->dragging = false;
}

static bool load_glfw(Glfw *glfw) {
    bool complete = true;
#define LOAD(name)                                                                              \
    glfw->name = (__typeof__(glfw##name) *)system_library_function(GLFW_LIBRARY, "glfw" #name); \
    complete &= glfw->name != NULL;
    GLFW_FUNCTIONS(LOAD)
    return complete;
}

static bool fail_with_cause(const Glfw *glfw, const char *what, Error *error) {
    const char *cause = NULL;
    glfw->GetError(&cause);
    error_set(error, ERROR_UNSUPPORTED, "%s (%s); 'decalbench render' draws to a file without one", what,
              cause ? cause : "GLFW gives no reason");
    glfw->Terminate();
    return false;
}

static void start_drawing(Window *window) {
    const Glfw *glfw = &window->glfw;
    Blitter *gl = &window->gl;
    glfw->MakeContextCurrent(window->handle);
    glfw->SwapInterval(1);
    gl->viewport = (__typeof__(gl->viewport))glfw->GetProcAddress("glViewport");
    gl->raster_position = (__typeof__(gl->raster_position))glfw->GetProcAddress("glRasterPos2f");
    gl->pixel_zoom = (__typeof__(gl->pixel_zoom))glfw->GetProcAddress("glPixelZoom");
    gl->draw_pixels = (__typeof__(gl->draw_pixels))glfw->GetProcAddress("glDrawPixels");
    glfw->MakeContextCurrent(NULL);
}

bool window_open(Arena *arena, uint32_t width, uint32_t height, Window **opened, Error *error) {
    Window *window = ARENA_NEW(arena, Window, 1);
    const Glfw *glfw = &window->glfw;
    if (!load_glfw(&window->glfw))
        return FAIL_AS(error, ERROR_UNSUPPORTED,
                       "view needs GLFW 3.3 or later, and " GLFW_LIBRARY
                       " cannot be loaded; Debian's package is libglfw3");
    if (!glfw->Init())
        return fail_with_cause(glfw, "there is no display", error);
    window->handle = glfw->CreateWindow((int)width, (int)height, "decalbench", NULL, NULL);
    if (!window->handle)
        return fail_with_cause(glfw, "the display gives no OpenGL window", error);
    glfw->SetWindowUserPointer(window->handle, window);
    // So that a tap between two slow frames still counts.
    glfw->SetInputMode(window->handle, GLFW_STICKY_KEYS, GLFW_TRUE);
    glfw->SetKeyCallback(window->handle, on_key);
    glfw->SetScrollCallback(window->handle, on_scroll);
    glfw->SetMouseButtonCallback(window->handle, on_button);
    glfw->SetCursorPosCallback(window->handle, on_cursor);
    start_drawing(window);
    *opened = window;
    return true;
}

void window_close(Window *window) {
    window->glfw.Terminate();
}

static bool is_held(const Window *window, int key) {
    return window->glfw.GetKey(window->handle, key) == GLFW_PRESS;
}

static float axis(const Window *window, int less, int more) {
    return (float)is_held(window, more) - (float)is_held(window, less);
}

Input window_poll(Window *window) {
    window->glfw.PollEvents();
    Input input = window->pending;
    window->pending = (Input){0};
    if (window->glfw.WindowShouldClose(window->handle) && input.action_count < MAX_ACTIONS)
        input.actions[input.action_count++] = ACTION_QUIT;
    input.steering.right = axis(window, GLFW_KEY_A, GLFW_KEY_D);
    input.steering.up = axis(window, GLFW_KEY_Q, GLFW_KEY_E);
    input.steering.forward = axis(window, GLFW_KEY_S, GLFW_KEY_W);
    input.steering.turn_right = axis(window, GLFW_KEY_LEFT, GLFW_KEY_RIGHT);
    input.steering.turn_up = axis(window, GLFW_KEY_DOWN, GLFW_KEY_UP);
    input.steering.scrub = axis(window, GLFW_KEY_LEFT_BRACKET, GLFW_KEY_RIGHT_BRACKET);
    input.steering.fast = is_held(window, GLFW_KEY_LEFT_SHIFT) || is_held(window, GLFW_KEY_RIGHT_SHIFT);
    int width = 0;
    int height = 0;
    window->glfw.GetFramebufferSize(window->handle, &width, &height);
    input.width = (uint32_t)MAX(width, 1);
    input.height = (uint32_t)MAX(height, 1);
    return input;
}

static void blit(const Window *window, const Image *image) {
    window->glfw.MakeContextCurrent(window->handle);
    window->gl.viewport(0, 0, (int)image->width, (int)image->height);
    window->gl.raster_position(-1, 1);
    window->gl.pixel_zoom(1, -1);
    window->gl.draw_pixels((int)image->width, (int)image->height, GL_FORMAT_RGBA, GL_TYPE_UNSIGNED_BYTE,
                           image->rgba);
    window->glfw.SwapBuffers(window->handle);
    window->glfw.MakeContextCurrent(NULL);
}

void window_show(Window *window, const Image *image, const char *title) {
    // A thread has one context at a time, and GLX will not displace one of EGL's.
    const GlContext context = gl_context_suspend();
    blit(window, image);
    gl_context_resume(context);
    if (!string_equal(title, window->title))
        window->glfw.SetWindowTitle(window->handle, title);
    snprintf(window->title, sizeof window->title, "%s", title);
}
