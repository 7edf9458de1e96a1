#include "base/system.h"

#include <string.h>
#include <time.h>
#include <uv.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

double system_seconds(void) {
    return (double)uv_hrtime() * 1e-9;
}

void system_keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

const char *system_utc_now(Arena *arena) {
    const time_t now = time(NULL);
    struct tm fields;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &fields));
    return string_format(arena, "%s", stamp);
}

const char *system_description(Arena *arena) {
    uv_utsname_t names = {0};
    uv_os_uname(&names);
    return string_format(arena, "%s %s %s", names.sysname, names.release, names.machine);
}

const char *system_processor(Arena *arena) {
    uv_cpu_info_t *cores = NULL;
    int count = 0;
    if (uv_cpu_info(&cores, &count) != 0)
        return "unknown";
    const char *model = string_format(arena, "%s", count > 0 ? cores[0].model : "unknown");
    uv_free_cpu_info(cores, count);
    return model;
}

Strings system_environment(Arena *arena) {
    uv_env_item_t *items = NULL;
    int count = 0;
    Strings variables = {0};
    uv_os_environ(&items, &count);
    for (int i = 0; i < count; i++)
        ARENA_PUSH(arena, variables.items, variables.count,
                   string_format(arena, "%s=%s", items[i].name, items[i].value));
    uv_os_free_environ(items, count);
    return variables;
}

SystemFunction *system_library_function(const char *library, const char *name) {
    uv_lib_t handle;
    void *address = NULL;
    if (uv_dlopen(library, &handle) != 0 || uv_dlsym(&handle, name, &address) != 0)
        uv_dlclose(&handle);
    SystemFunction *function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}
