// A window that shows pictures and reports input. GLFW is loaded at run time, so that the program starts
// without it.
#pragma once

#include "base/image.h"

typedef enum Action {
    ACTION_NEXT_TECHNIQUE,
    ACTION_PREVIOUS_TECHNIQUE,
    ACTION_NEXT_VIEW,
    ACTION_PREVIOUS_VIEW,
    ACTION_TOGGLE_TIME,
    ACTION_NEXT_FRAME,
    ACTION_PREVIOUS_FRAME,
    ACTION_TOGGLE_TEXT,
    ACTION_RESET,
    ACTION_SAVE,
    ACTION_QUIT,
} Action;

// Each axis of a pair of keys is -1, 0 or 1.
typedef struct Steering {
    float right, up, forward;
    float turn_right, turn_up;
    float drag_right, drag_up; // in heights of the window
    float wheel;               // notches
    bool fast;
    float scrub; // through time
} Steering;

enum { MAX_ACTIONS = 64 };

// What the user did since the last poll.
typedef struct Input {
    Action actions[MAX_ACTIONS];
    size_t action_count;
    Steering steering;
    bool clicked;           // with the left button, and no drag
    float click[2];         // in fractions of the window, from the top left
    uint32_t width, height; // of the window, in pixels; at least 1
} Input;

typedef struct Window Window;

// Fails with ERROR_UNSUPPORTED if there is no display or no GLFW.
bool window_open(Arena *arena, uint32_t width, uint32_t height, Window **opened, Error *error);
void window_close(Window *window);
Input window_poll(Window *window);
// The GL backend's context, if one is current, is current again afterwards.
void window_show(Window *window, const Image *image, const char *title);
