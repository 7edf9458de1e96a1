// One small run through every backend, light enough for the sanitizers.
#include "support/runs.h"

#include "harness/gpu/backend.h"

static void every_backend_draws_and_times_a_correct_frame(void **state) {
    Fixture *f = *state;
    write_tiny_scene(f);
    const BackendId count = ON_WINDOWS ? BACKEND_GLES : BACKEND_COUNT;
    assert_exit(fixture_run(f,
                            "decalbench run --scene tiny.json --technique mobile --backend vulkan,gl%s "
                            "--samples 2 --timer cpu --no-floors --out run",
                            ON_WINDOWS ? "" : ",gles"),
                0);
    const Rows rows = read_rows(f, "run");
    assert_int_equal(count_cases(rows, STATUS_PASS), 2 * count);
    for (BackendId id = 0; id < count; id++) {
        const Row *row =
            find_row(rows, string_format(&f->arena, "%s/tiny/32x24/2/mobile", backend_names[id]), "frame");
        assert_true(row->time_ms > 0 && row->bad_pixels == 0);
        assert_int_equal(row->decal_pixels, 12 * 8);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(every_backend_draws_and_times_a_correct_frame)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
