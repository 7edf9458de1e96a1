// Clocks, shared libraries and facts about the machine.
#pragma once

#include "base/text.h"

// For `main` to call first.
void system_start(void);

// Monotonic.
double system_seconds(void);
// As in 2026-01-31T23:59:00Z.
const char *system_utc_now(Arena *arena);
// The kernel's name, release and architecture.
const char *system_description(Arena *arena);
// The model's name, as its maker gives it.
const char *system_processor(Arena *arena);
// Each as NAME=VALUE.
Strings system_environment(Arena *arena);

// The limit on this process's address space (`ulimit -v`) in bytes, or 0 if it has none.
size_t system_memory_limit(void);

// Makes freed memory stay in the process, as an engine's frame allocator keeps it. Otherwise each frame's CPU
// time would hold the kernel's for handing the same pages back and out again.
void system_keep_freed_memory(void);

typedef void SystemFunction(void);
// A function of a shared library, which stays loaded. Null if either is missing.
SystemFunction *system_library_function(const char *library, const char *name);
