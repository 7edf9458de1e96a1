// The score's arithmetic and validity on made-up results, and its version.
#include "support/rows.h"
#include "support/techniques.h"

#include "harness/render/pipelines/pipeline_set.h"
#include "reports/score.h"
#include "scenes/load.h"

#include <math.h>
#include <xxhash.h>

// What each version of the score draws: a hash of its scenes' sources and its techniques' plans and shaders.
// Add a line for a new version, and never change one that has been released.
static const char *const fingerprints[] = {
    [1] = "0d100255ab4bc27c",
};

static void the_version_rises_with_every_scene_and_shader_in_the_list(void **state) {
    Fixture *f = *state;
    Text drawn = {.arena = &f->arena};
    for (const char *const *name = score_scenes; *name; name++) {
        Scene scene;
        assert_ok(f, scene_load(&f->arena, &(SceneRequest){*name}, &scene, &f->error));
        text_add(&drawn, "%s %llx %dx%d\n", *name, (unsigned long long)scene.source_hash, SCORE_WIDTH,
                 SCORE_HEIGHT);
        for (size_t i = 0; i < (size_t)SCORE_PART_COUNT * SCORE_PART_TECHNIQUES; i++) {
            const ScorePart *part = &score_parts[i / SCORE_PART_TECHNIQUES];
            const PipelineRequest request = {variant_named(f, part->techniques[i % SCORE_PART_TECHNIQUES]),
                                             {true, true},
                                             SCORE_WIDTH,
                                             SCORE_HEIGHT,
                                             .timed = true};
            PipelineSet pipeline_set;
            assert_ok(f, pipeline_set_make(&f->arena, &scene, &request, &pipeline_set, &f->error));
            text_add(&drawn, "%s %llx\n", part->name,
                     (unsigned long long)pipeline_set_revision(&pipeline_set));
        }
    }
    const char *now =
        string_format(&f->arena, "%016llx", (unsigned long long)XXH3_64bits(drawn.bytes, drawn.length));
    assert_int_equal(COUNT_OF(fingerprints), SCORE_VERSION + 1);
    if (!string_equal(now, fingerprints[SCORE_VERSION]))
        fail_msg("The score's scenes or shaders have changed, and their fingerprint is now %s. Raise "
                 "SCORE_VERSION in "
                 "reports/score.h, and add that to `fingerprints` in this file.",
                 now);
}

// Frames of 1 ms in the first part, 2 in the next, then 4 and 8; all times `scale`.
static Rows the_list(Fixture *f, double scale) {
    Rows rows = {0};
    for (const char *const *scene = score_scenes; *scene; scene++) {
        for (size_t i = 0; i < (size_t)SCORE_PART_COUNT * SCORE_PART_TECHNIQUES; i++) {
            const size_t part = i / SCORE_PART_TECHNIQUES;
            Row row = made_up_row(f, score_parts[part].techniques[i % SCORE_PART_TECHNIQUES], "frame",
                                  scale * (1 << part));
            row.scene = *scene;
            row.width = SCORE_WIDTH;
            row.height = SCORE_HEIGHT;
            ARENA_PUSH(&f->arena, rows.items, rows.count, row);
        }
    }
    return rows;
}

static void it_is_the_geometric_mean_of_frames_a_second(void **state) {
    Fixture *f = *state;
    Rows rows = the_list(f, 1);
    ARENA_PUSH(&f->arena, rows.items, rows.count, made_up_row(f, "none-forward", "frame", 0.001));
    rows.items->layers = "VK_LAYER_MESA_device_select VK_LAYER_NV_optimus";
    const Score score = score_of_rows(&f->arena, rows);
    assert_near(score.value, 1000 / sqrt(8), 1e-9);
    assert_near(score.parts[3], 125, 1e-9);
    assert_int_equal(score.problems.count, 0);
    assert_true(isnan(score_stability(&score)));
}

static void assert_invalid(Fixture *f, Rows rows, bool has_value, const char *problem) {
    const Score score = score_of_rows(&f->arena, rows);
    assert_int_equal(!isnan(score.value), has_value);
    assert_int_equal(score.problems.count, 1);
    assert_contains(score.problems.items[0], problem);
}

#define ASSERT_INVALID(field, value, has_value, problem) \
    do {                                                 \
        const Rows changed = the_list(f, 1);             \
        changed.items[5].field = (value);                \
        assert_invalid(f, changed, has_value, problem);  \
    } while (0)

static void each_problem_is_named_and_a_wrong_image_leaves_no_score(void **state) {
    Fixture *f = *state;
    ASSERT_INVALID(device_type, "software", true, "software");
    ASSERT_INVALID(timer, "cpu", true, "CPU timer");
    ASSERT_INVALID(timing_flags, "throttled", true, "throttled");
    ASSERT_INVALID(timing_flags, "noisy", true, "noisy");
    ASSERT_INVALID(layers, "VK_LAYER_overlay", true, "VK_LAYER_overlay");
    ASSERT_INVALID(note, "injected slow=1", true, "injected slow=1");
    ASSERT_INVALID(status, STATUS_UNCHECKED, true, "unchecked");
    ASSERT_INVALID(status, STATUS_FAIL, false, "fail");
    ASSERT_INVALID(status, STATUS_SKIP, false, "skip");
    ASSERT_INVALID(scene, "another", false, "is missing");
}

static void stability_is_the_worst_loop_over_the_best(void **state) {
    Fixture *f = *state;
    Score score = score_of_rows(&f->arena, the_list(f, 1));
    const Score steady = score_of_rows(&f->arena, the_list(f, 1.01));
    const Score slow = score_of_rows(&f->arena, the_list(f, 1.25));
    score_add_loop(&f->arena, &score, &steady);
    assert_int_equal(score.problems.count, 0);
    score_add_loop(&f->arena, &score, &slow);
    assert_near(score_stability(&score), 0.8, 1e-9);
    assert_contains(score.problems.items[0], "does not hold its speed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_version_rises_with_every_scene_and_shader_in_the_list),
        TEST(it_is_the_geometric_mean_of_frames_a_second),
        TEST(each_problem_is_named_and_a_wrong_image_leaves_no_score),
        TEST(stability_is_the_worst_loop_over_the_best),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
