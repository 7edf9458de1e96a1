// Failures as values: a function that can fail returns false and fills in an Error.
#pragma once

#include <stdbool.h>

// To GCC for Windows, plain "printf" is Microsoft's old one, which MinGW's headers replace.
#if defined(_WIN32) && !defined(__clang__)
#define PRINTF_LIKE(format_index, first_argument) \
    __attribute__((format(gnu_printf, format_index, first_argument)))
#else
#define PRINTF_LIKE(format_index, first_argument) \
    __attribute__((format(printf, format_index, first_argument)))
#endif

typedef enum ExitStatus {
    EXIT_FINE = 0,
    EXIT_FAILED = 1, // a wrong image, crash, time-out, regression or missing case
    EXIT_BAD_INPUT = 2,
    EXIT_NO_DEVICE = 3,
} ExitStatus;

// Callers tell errors apart by this, and never by the message.
typedef enum ErrorKind {
    ERROR_NONE,
    ERROR_INPUT,       // bad usage or input, or a file that cannot be written
    ERROR_FAILED,      // work that should have succeeded did not
    ERROR_UNSUPPORTED, // no device, a missing feature, or past a limit of the device or the technique
    ERROR_DEVICE_LOST, // nothing more can be drawn in this process
} ErrorKind;

typedef struct Error {
    ErrorKind kind;
    char message[2048];
} Error;

void error_set(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3, 4);
ExitStatus error_exit_status(const Error *error);

// Puts a place before the message, as in "scene.json: decals[3]: unknown key".
void error_locate(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// For `return FAIL(error, "...")`. Macros, so that static analysis sees the false.
#define FAIL(error, ...) (error_set((error), ERROR_INPUT, __VA_ARGS__), false)
#define FAIL_AS(error, kind, ...) (error_set((error), (kind), __VA_ARGS__), false)
#define FAIL_IN(error, ...) (error_locate((error), __VA_ARGS__), false)

// Each writes one line to standard error.
void log_warning(const char *format, ...) PRINTF_LIKE(1, 2);
void log_progress(const char *format, ...) PRINTF_LIKE(1, 2);
