#include "support/test.h"

#include "base/system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

int fixture_setup(void **state) {
    Fixture *f = calloc(1, sizeof *f);
    *state = f;
    if (!f)
        return -1;
    char temporary[4096] = "/tmp"; // under Wine, the shell must know the folder by the same name
    uv_fs_t request;
    if (!ON_WINDOWS)
        uv_os_tmpdir(temporary, &(size_t){sizeof temporary});
    if (uv_fs_mkdtemp(NULL, &request, path_join(&f->arena, temporary, "decalbench-test-XXXXXX"), NULL) == 0)
        f->folder = string_format(&f->arena, "%s", request.path);
    uv_fs_req_cleanup(&request);
    return f->folder ? 0 : -1;
}

// A link goes at the first step, and so is never followed.
static void remove_tree(Arena *arena, const char *path) {
    Strings names = {0};
    file_remove(path);
    folder_list(arena, path, &names);
    for (size_t i = 0; i < names.count; i++)
        remove_tree(arena, path_join(arena, path, names.items[i]));
    folder_remove(path);
}

int fixture_teardown(void **state) {
    Fixture *f = *state;
    remove_tree(&f->arena, f->folder);
    const int result = file_exists(f->folder) ? -1 : 0;
    arena_free(&f->arena);
    free(f);
    return result;
}

const char *fixture_path(Fixture *f, const char *name) {
    return path_join(&f->arena, f->folder, name);
}

const char *fixture_write(Fixture *f, const char *name, const char *contents) {
    const char *path = fixture_path(f, name);
    assert_ok(f, folder_create(path_folder(&f->arena, path), &f->error));
    assert_ok(f, file_write(path, contents, strlen(contents), &f->error));
    return path;
}

const char *fixture_read(Fixture *f, const char *name) {
    Text contents = {.arena = &f->arena};
    assert_ok(f, file_read(fixture_path(f, name), SIZE_MAX, &contents, &f->error));
    return text_string(&contents);
}

const char *fixture_shared(Fixture *f, const char *name) {
    const char *path = string_format(&f->arena, "%s/../shared/%s", SOURCE_DIR, name);
    if (!file_exists(path)) {
        print_message("skipped: the public test file %s is absent\n", name);
        skip();
    }
    return path;
}

#ifdef _WIN32
// The tests for Windows run under Wine, which lends them the shell of the Linux machine.
static int run_shell(const char *command) {
    typedef long Spawn(const char *const *words, int waits);
    Spawn *spawn = (Spawn *)system_library_function("ntdll.dll", "__wine_unix_spawnvp");
    assert_non_null(spawn);
    return spawn((const char *[]){"/bin/sh", "-c", command, NULL}, true);
}
#else
static int run_shell(const char *command) {
    const int status = system(command);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
#endif

Outcome fixture_run(Fixture *f, const char *format, ...) {
    char command[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    const char *binaries = string_shell_quote(&f->arena, path_folder(&f->arena, DECALBENCH_BINARY));
    const int status = run_shell(string_format(&f->arena, "cd %s && PATH=%s:$PATH && (%s) >.stdout 2>.stderr",
                                               f->folder, binaries, command));
    return (Outcome){status, fixture_read(f, ".stdout"), fixture_read(f, ".stderr")};
}

void skip_on_windows(const char *reason) {
    if (ON_WINDOWS) {
        print_message("skipped: %s\n", reason);
        skip();
    }
}

void assert_ok(Fixture *f, bool succeeded) {
    if (!succeeded)
        fail_msg("failed: %s", f->error.message);
}

void assert_refused(Fixture *f, bool succeeded, const char *part) {
    if (succeeded)
        fail_msg("accepted, but should fail with '%s'", part);
    assert_contains(f->error.message, part);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("'%s' is not in: %s", part, text);
}

void assert_exit(Outcome outcome, int status) {
    if (outcome.status != status) {
        fprintf(stderr, "%s%s", outcome.out, outcome.err);
        fail_msg("exit status %d, not %d", outcome.status, status);
    }
}

void assert_near(double actual, double expected, double tolerance) {
    if (!(fabs(actual - expected) <= tolerance))
        fail_msg("%.9g is not within %g of %.9g", actual, tolerance, expected);
}
