// Stands in front of libEGL, and makes GL report less than it has. LIMITED_DRIVER lists how:
// four-attachments, four-subpixel-bits.
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { GL_SUBPIXEL_BITS = 0x0D50, GL_MAX_DRAW_BUFFERS = 0x8824 };

typedef void Function(void);
Function *eglGetProcAddress(const char *name);

static bool acts(const char *way) {
    const char *ways = getenv("LIMITED_DRIVER");
    return ways && strstr(ways, way);
}

static Function *real_function(const char *name) {
    void *address = dlsym(dlopen(REAL_EGL, RTLD_NOW), "eglGetProcAddress");
    Function *(*find)(const char *) = NULL;
    memcpy(&find, &address, sizeof find);
    return find(name);
}

static void get_integer(unsigned name, int *value) {
    ((void (*)(unsigned, int *))real_function("glGetIntegerv"))(name, value);
    if ((name == GL_MAX_DRAW_BUFFERS && acts("four-attachments")) ||
        (name == GL_SUBPIXEL_BITS && acts("four-subpixel-bits")))
        *value = 4;
}

Function *eglGetProcAddress(const char *name) {
    return strcmp(name, "glGetIntegerv") == 0 ? (Function *)get_integer : real_function(name);
}
