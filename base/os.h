// What neither C nor libuv does alike on every system. Only base/ includes this. os_posix.c and os_windows.c
// each define it, and also those public functions of base/ that have nothing in common between the two.
// Failures set errno.
#pragma once

#include "base/text.h"

// What may stand between the parts of a path.
extern const char os_separators[];
// Of the "/" or "C:\" that it starts with; 0 for a relative path.
size_t os_root_length(const char *path);
bool os_make_folder(const char *path);
// Replaces `to` in one step.
bool os_rename(const char *from, const char *to);

// Gives freed memory back to the system, which the C library may otherwise keep.
void os_trim_heap(void);
// An empty file with no name, which lives in memory and which children do not inherit unasked; -1 on failure.
int os_memory_file(void);
// Pages that are written to become this process's own. Null on failure.
void *os_map_copy(int file, size_t size);
void os_unmap(void *mapping, size_t size);

// Makes ready to start this program again, and returns the path to start it by.
const char *os_prepare_spawn(Arena *arena);
// Makes a write to a closed pipe an error like any other, or lets it end the process again.
void os_survive_closed_pipes(bool survive);
// For a child to call first. It then ends when its parent does.
void os_become_child(const char *name);
// Runs no more of any library's code, since a driver that has hung may hold its locks.
_Noreturn void os_exit_at_once(int status);
void os_describe_exit(int64_t status, int signal, char *how, size_t size);
