#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(Error *error, ErrorKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->kind = kind;
}

ExitStatus error_exit_status(const Error *error) {
    static const ExitStatus statuses[] = {[ERROR_NONE] = EXIT_FINE,
                                          [ERROR_INPUT] = EXIT_BAD_INPUT,
                                          [ERROR_FAILED] = EXIT_FAILED,
                                          [ERROR_UNSUPPORTED] = EXIT_NO_DEVICE,
                                          [ERROR_DEVICE_LOST] = EXIT_FAILED};
    return statuses[error->kind];
}

void error_locate(Error *error, const char *format, ...) {
    char place[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    const Error cause = *error;
    error_set(error, cause.kind, "%s: %s", place, cause.message);
}

static PRINTF_LIKE(2, 0) void log_line(const char *prefix, const char *format, va_list arguments) {
    fputs(prefix, stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void log_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    log_line("decalbench: warning: ", format, arguments);
    va_end(arguments);
}

void log_progress(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    log_line("", format, arguments);
    va_end(arguments);
}
