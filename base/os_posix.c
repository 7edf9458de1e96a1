#include "base/file.h"
#include "base/os.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

const char os_separators[] = "/";

// A write past `ulimit -f` then fails as on a full disk, where it would otherwise end the process.
void system_start(void) {
    signal(SIGXFSZ, SIG_IGN);
}

size_t system_memory_limit(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : 0;
}

bool string_matches_glob(const char *string, const char *glob) {
    return fnmatch(glob, string, 0) == 0;
}

const char *string_shell_quote(Arena *arena, const char *string) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
    if (*string && string[strspn(string, plain)] == '\0')
        return string;
    Text quoted = {.arena = arena};
    text_add(&quoted, "'");
    for (const char *c = string; *c; c++) {
        if (*c == '\'')
            text_add(&quoted, "'\\''");
        else
            text_append(&quoted, c, 1);
    }
    text_add(&quoted, "'");
    return quoted.bytes;
}

size_t os_root_length(const char *path) {
    return path[0] == '/';
}

bool os_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool os_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

// On a file system that has no locks it succeeds, and guards nothing.
bool folder_lock(Arena *arena, const char *folder, FolderLock *lock, Error *error) {
    lock->path = path_join(arena, folder, ".lock");
    for (;;) {
        lock->file = open(lock->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (lock->file < 0)
            return FAIL(error, "%s: cannot write: %s", folder, strerror(errno));
        const bool taken = flock(lock->file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        // Its last holder may have removed the file since it was opened.
        struct stat status;
        if (!taken && (fstat(lock->file, &status) != 0 || status.st_nlink > 0))
            return true;
        close(lock->file);
        if (taken)
            return FAIL(error, "%s is in use by another run", folder);
    }
}

void folder_unlock(const FolderLock *lock) {
    unlink(lock->path);
    close(lock->file);
}

void os_trim_heap(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

int os_memory_file(void) {
    return memfd_create("decalbench", MFD_CLOEXEC);
}

void *os_map_copy(int file, size_t size) {
    void *mapping = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
    return mapping == MAP_FAILED ? NULL : mapping;
}

void os_unmap(void *mapping, size_t size) {
    munmap(mapping, size);
}

const char *os_prepare_spawn(Arena *arena) {
    (void)arena;
    // libuv aborts if a file of its own has taken the number of a standard stream that was closed.
    for (int file = 0; file <= STDERR_FILENO; file++)
        if (fcntl(file, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    // Still the running program after its file has been replaced, as by a rebuild or an upgrade.
    return "/proc/self/exe";
}

void os_survive_closed_pipes(bool survive) {
    signal(SIGPIPE, survive ? SIG_IGN : SIG_DFL);
}

void os_become_child(const char *name) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, name);
}

void os_exit_at_once(int status) {
    _exit(status);
}

void os_describe_exit(int64_t status, int signal, char *how, size_t size) {
    if (signal)
        snprintf(how, size, "signal %d (%s)", signal, strsignal(signal));
    else
        snprintf(how, size, "exit status %d", (int)status);
}
