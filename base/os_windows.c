// windows.manifest makes UTF-8 the process's code page, so arguments, paths and variables need no conversion.
#include <uv.h>

#include "base/file.h"
#include "base/os.h"
#include "base/system.h"

#include <ctype.h>
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>

enum { RENAME_TRIES = 20, RENAME_PAUSE_MS = 50, MAX_PATH_BYTES = 1 << 16 };

const char os_separators[] = "/\\";

// Output then holds the same bytes as on Linux, and a driver's crash opens no dialog to wait on.
void system_start(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
}

size_t system_memory_limit(void) {
    return 0;
}

// The rest of the glob if its first element, which is no '*', matches `c`; else null.
static const char *match_one(const char *glob, char c) {
    const bool negated = glob[0] == '[' && (glob[1] == '!' || glob[1] == '^');
    const char *first = glob + 1 + negated;
    const char *end = glob[0] == '[' && *first ? strchr(first + 1, ']') : NULL;
    if (!end) {
        const bool escaped = glob[0] == '\\';
        return glob[0] == '?' || glob[escaped] == c ? glob + 1 + escaped : NULL;
    }
    bool member = false;
    for (const char *item = first; item < end; item++) {
        const char low = *item;
        item += item + 2 < end && item[1] == '-' ? 2 : 0;
        member |= (unsigned char)low <= (unsigned char)c && (unsigned char)c <= (unsigned char)*item;
    }
    return member != negated ? end + 1 : NULL;
}

// As POSIX's fnmatch, less its named classes. Windows' own matcher ignores case and has no brackets.
bool string_matches_glob(const char *string, const char *glob) {
    const char *after_star = NULL;
    const char *star_end = NULL; // in the string
    while (*string) {
        const char *rest = *glob == '*' ? NULL : match_one(glob, *string);
        if (*glob == '*') {
            after_star = ++glob;
            star_end = string;
        } else if (rest) {
            glob = rest;
            string++;
        } else if (after_star) {
            glob = after_star;
            string = ++star_end;
        } else {
            return false;
        }
    }
    return glob[strspn(glob, "*")] == '\0';
}

// For cmd, which expands %NAME% even inside quotes, and then the C runtime's parser, for which backslashes
// are doubled only before a quote.
const char *string_shell_quote(Arena *arena, const char *string) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/\\.:";
    if (*string && string[strspn(string, plain)] == '\0')
        return string;
    Text quoted = {.arena = arena};
    text_add(&quoted, "\"");
    for (const char *c = string; *c; c++) {
        const char next = c[strspn(c, "\\")];
        if (*c == '"')
            text_add(&quoted, "\"\"");
        else if (*c == '%')
            text_add(&quoted, "\"^%%\"");
        else if (*c == '\\' && (next == '"' || next == '%' || next == '\0'))
            text_add(&quoted, "\\\\");
        else
            text_append(&quoted, c, 1);
    }
    text_add(&quoted, "\"");
    return quoted.bytes;
}

size_t os_root_length(const char *path) {
    const size_t drive = isalpha((unsigned char)path[0]) && path[1] == ':' ? 2 : 0;
    return drive + (path[drive] == '/' || path[drive] == '\\');
}

bool os_make_folder(const char *path) {
    return _mkdir(path) == 0;
}

// A file cannot be replaced while a virus scanner or an indexer has it open, which they soon stop doing.
bool os_rename(const char *from, const char *to) {
    for (int tries = 0; tries < RENAME_TRIES; tries++) {
        if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING))
            return true;
        Sleep(RENAME_PAUSE_MS);
    }
    errno = EACCES;
    return false;
}

// Windows deletes the file when its last handle closes, however the process ends.
static int open_temporary(const char *path, int flags) {
    uv_fs_t request;
    const int file =
        uv_fs_open(NULL, &request, path, UV_FS_O_RDWR | UV_FS_O_CREAT | UV_FS_O_TEMPORARY | flags,
                   _S_IREAD | _S_IWRITE, NULL);
    uv_fs_req_cleanup(&request);
    return file;
}

bool folder_lock(Arena *arena, const char *folder, FolderLock *lock, Error *error) {
    lock->path = path_join(arena, folder, ".lock");
    lock->file = open_temporary(lock->path, UV_FS_O_EXLOCK);
    if (lock->file == UV_EBUSY)
        return FAIL(error, "%s is in use by another run", folder);
    return lock->file >= 0 || FAIL(error, "%s: cannot write: %s", folder, uv_strerror(lock->file));
}

void folder_unlock(const FolderLock *lock) {
    _close(lock->file);
}

void os_trim_heap(void) {
    HeapCompact(GetProcessHeap(), 0);
}

// A short-lived file stays in the cache for as long as there is room.
int os_memory_file(void) {
    char folder[MAX_PATH + 1] = "";
    char path[sizeof folder + 64];
    GetTempPathA(sizeof folder, folder);
    snprintf(path, sizeof path, "%sdecalbench-%d-%llu", folder, uv_os_getpid(),
             (unsigned long long)uv_hrtime());
    const int file = open_temporary(path, UV_FS_O_EXCL | UV_FS_O_SHORT_LIVED);
    errno = EACCES;
    return file < 0 ? -1 : file;
}

void *os_map_copy(int file, size_t size) {
    HANDLE section = CreateFileMappingA(uv_get_osfhandle(file), NULL, PAGE_WRITECOPY, 0, 0, NULL);
    void *mapping = section ? MapViewOfFile(section, FILE_MAP_COPY, 0, 0, size) : NULL;
    if (section)
        CloseHandle(section);
    errno = ENOMEM;
    return mapping;
}

void os_unmap(void *mapping, size_t size) {
    (void)size;
    UnmapViewOfFile(mapping);
}

const char *os_prepare_spawn(Arena *arena) {
    size_t size = MAX_PATH_BYTES;
    char *path = ARENA_NEW(arena, char, size);
    uv_exepath(path, &size);
    return path;
}

void os_survive_closed_pipes(bool survive) {
    (void)survive;
}

// libuv has put it in a job object that ends with the parent. Ctrl-C is left to the parent, which would
// otherwise have time to record the worker's end as a crash.
void os_become_child(const char *name) {
    (void)name;
    SetConsoleCtrlHandler(NULL, TRUE);
}

// Even _exit would tell each DLL first.
void os_exit_at_once(int status) {
    TerminateProcess(GetCurrentProcess(), (UINT)status);
    _exit(status);
}

void os_describe_exit(int64_t status, int signal, char *how, size_t size) {
    const uint32_t code = (uint32_t)status;
    if (code >= 0x80000000U)
        snprintf(how, size, "exception 0x%08X%s", code,
                 code == EXCEPTION_ACCESS_VIOLATION ? " (access violation)" : "");
    else if (signal)
        snprintf(how, size, "it was killed");
    else
        snprintf(how, size, "exit status %u", code);
}
