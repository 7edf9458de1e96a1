#include "support/rows.h"

#include "base/image.h"
#include "reports/score.h"
#include "support/noise.h"

#include <math.h>
#include <string.h>

// The page as a reader with scripts off sees it: the text between its tags, as far as the data.
static const char *page_text(Fixture *f, Row *rows, size_t count, const char *options) {
    made_up_write(f, "run/results.csv", rows, count);
    assert_exit(fixture_run(f, "decalbench report run -o page.html %s", options), 0);
    const char *page = strstr(fixture_read(f, "page.html"), "<body>");
    const char *end = strstr(page, "<script");
    Text text = {.arena = &f->arena};
    while (page < end) {
        page = strchr(page, '>') + 1;
        text_append(&text, page, strcspn(page, "<"));
        page += strcspn(page, "<");
    }
    return text.bytes;
}

static Row technique(Fixture *f, const char *name, double ms, double flip) {
    Row row = made_up_row(f, name, "frame", ms);
    row.flip_decals = flip;
    row.cpu_ms = 0.5;
    row.baseline = string_starts_with(name, "none-") ? "" : "vulkan/street/64x64/10/none-mobile";
    return row;
}

static Row moved(Fixture *f, Row row, const char *backend, const char *scene, double decals) {
    row.backend = backend;
    row.decals = decals;
    row.case_name = string_format(&f->arena, "%s/%s/64x64/%.0f/%s", backend, scene, decals, row.technique);
    return row;
}

static void without_scripts_the_page_gives_advice_for_street(void **state) {
    Fixture *f = *state;
    Row rows[] = {moved(f, technique(f, "mobile", 1, 0), "vulkan", "baked", 10),
                  technique(f, "none-mobile", 0.1, 0.5),
                  technique(f, "per-object", 0.2, 0),
                  technique(f, "forward", 0.3, 0),
                  technique(f, "mobile", 1, 0.4),
                  technique(f, "mesh", 2.001, 0.01),
                  technique(f, "clustered", 2, 0.02)};
    rows[2].decals_in_view = 10;
    rows[2].decals_drawn = 8;
    rows[3].status = STATUS_FAIL;
    const char *text = page_text(f, rows, COUNT_OF(rows), "");
    assert_contains(text, "For street/64x64/10 on Test GPU, vulkanShip clustered: 2.000 ms of GPU time");
    assert_contains(text, "Within noise of it: mesh.");
    assert_contains(text, "it drew only 8 of the 10 decals in view");
    assert_contains(text, "1 of 7 cases failed");
    assert_contains(text, "Times are valid on Test GPU");
    rows[4].timing_flags = "throttled";
    assert_contains(page_text(f, rows, COUNT_OF(rows), ""),
                    "Doubt the times on Test GPU, vulkan:the device throttled");
}

static void the_tiler_is_judged_on_the_vulkan_plan(void **state) {
    Fixture *f = *state;
    Row rows[] = {moved(f, made_up_row(f, "mobile", "frame", 1), "gl", "street", 10),
                  made_up_row(f, "mobile", "frame", 1)};
    rows[0].store_bytes = 50e6;
    rows[1].store_bytes = 4e6;
    assert_contains(page_text(f, rows, 2, ""), "attachments&nbsp;4.00");
    assert_contains(page_text(f, rows, 1, ""), "Unknown: it takes a run of this scene on the vulkan backend");
}

static void passes_keep_their_order_their_colours_and_their_caveats(void **state) {
    Fixture *f = *state;
    Row rows[] = {made_up_row(f, "a", "decals", 1), made_up_row(f, "a", "gbuffer", 3),
                  made_up_row(f, "a", "frame", 4),  made_up_row(f, "b", "gbuffer", 1),
                  made_up_row(f, "b", "decals", 1), made_up_row(f, "b", "frame", 2)};
    rows[3].note = "a <caveat>";
    assert_contains(page_text(f, rows, COUNT_OF(rows), ""),
                    "gbuffer&nbsp;1.000 (a &#60;caveat&#62;) decals&nbsp;1.000");
    const char *page = fixture_read(f, "page.html");
    assert_contains(page, "<i class=\"h1\" title=\"decals\" style=width:25.0%></i><i class=\"h2\" "
                          "title=\"gbuffer\" style=width:75.0%>");
    assert_contains(
        page, "<i class=\"h2\" title=\"gbuffer\" style=width:25.0%></i><i class=\"h1\" title=\"decals\"");
}

static Row on_device(Row row, const char *device) {
    row.device = row.device_id = device;
    return row;
}

static void devices_are_compared_like_against_like(void **state) {
    Fixture *f = *state;
    const char *const names[] = {"a", "b", "failing", "edited"};
    const double other_ms[] = {2, 8, 1000, 1000};
    Row rows[11];
    for (size_t i = 0; i < 4; i++) {
        rows[i] = on_device(made_up_row(f, names[i], "frame", 1), "desk");
        rows[4 + i] = on_device(made_up_row(f, names[i], "frame", other_ms[i]), "runner");
    }
    rows[5].clock_mhz = 500;
    rows[1].clock_mhz = 1000;
    rows[6].status = STATUS_FAIL;
    rows[7].workload = "w2";
    rows[8] = on_device(moved(f, made_up_row(f, "a", "frame", 3), "gl", "street", 10), "desk");
    rows[9] = on_device(moved(f, made_up_row(f, "a", "frame", 1.5), "gl", "street", 10), "runner");
    rows[10] = on_device(moved(f, made_up_row(f, "a", "frame", 1), "vulkan", "street", 99), "desk");
    rows[10].label = "sweep";
    const char *text = page_text(f, rows, COUNT_OF(rows), "");
    assert_contains(text, "On vulkan, desk is 4.000 times as fast as runner, over all 2 shared cases.");
    assert_contains(text, "On gl, runner is 2.000 times as fast as desk, over all 1 shared case.");
    assert_contains(text, "On desk, vulkan is 3.000 times as fast as gl");
    assert_contains(text, "desk [sweep], vulkan is not compared");
    assert_contains(text, "clock MHz 1000 -&#62; 500");
    assert_null(strstr(text, "1000×"));
    assert_contains(page_text(f, rows, COUNT_OF(rows), "--relative-to runner"), "0.2500×");
    const Outcome outcome = fixture_run(f, "decalbench report run -o page.html --relative-to runer");
    assert_exit(outcome, 2);
    assert_contains(outcome.err, "did you mean 'runner'");
}

// Every case of the score's list takes 4 ms.
static const char *score_page(Fixture *f, const char *options) {
    Rows rows = {0};
    Text cases = {.arena = &f->arena};
    for (const char *const *scene = score_scenes; *scene; scene++) {
        for (size_t i = 0; i < (size_t)SCORE_PART_COUNT * SCORE_PART_TECHNIQUES; i++) {
            const char *name = score_parts[i / SCORE_PART_TECHNIQUES].techniques[i % SCORE_PART_TECHNIQUES];
            Row row = moved(f, made_up_row(f, name, "frame", 4), "vulkan", *scene, 10);
            row.scene = *scene;
            row.width = SCORE_WIDTH;
            row.height = SCORE_HEIGHT;
            ARENA_PUSH(&f->arena, rows.items, rows.count, row);
            text_add_item(&cases, ",",
                          "{\"case\": \"%s\", \"device_id\": \"test-gpu\", \"repeat\": "
                          "\"decalbench check --scene %s --technique %s --backend vulkan%s\"}",
                          row.case_name, *scene, name, options);
        }
    }
    fixture_write(f, "run/run.json", string_format(&f->arena, "{\"cases\": [%s]}", cases.bytes));
    return page_text(f, rows.items, rows.count, "");
}

static void only_the_built_in_scenes_give_a_score(void **state) {
    Fixture *f = *state;
    assert_contains(score_page(f, ""), "Test GPU, vulkan250.0");
    assert_contains(score_page(f, " --decals 10"), "Test GPU, vulkannone");
}

static void sweeps_say_where_techniques_cross(void **state) {
    Fixture *f = *state;
    Row rows[6];
    for (size_t i = 0; i < 3; i++) {
        const double decals = pow(10, (double)i + 1);
        rows[i] = moved(f, made_up_row(f, "mesh", "frame", 1 + decals / 100), "gl", "street", decals);
        rows[3 + i] = moved(f, made_up_row(f, "deferred", "frame", 5), "gl", "street", decals);
    }
    assert_contains(page_text(f, rows, 6, ""),
                    "deferred takes the lead from mesh between 100 and 1000 (decals about 400)");
    for (size_t i = 0; i < 6; i++) {
        rows[i].coverage = rows[i].decals / 100;
        rows[i] = moved(f, rows[i], "gl",
                        string_format(&f->arena, "street@coverage=%g@triangles=5", rows[i].coverage), 7);
    }
    const char *text = page_text(f, rows, 6, "");
    assert_contains(text, "By coverage: street@triangles=5, 64x64, 7 decals");
    assert_contains(text, "(coverage about 4)");
    made_up_time(&rows[2], 11, 0.9);
    assert_contains(page_text(f, rows, 6, ""), "No two techniques clearly cross");
    for (size_t i = 0; i < 6; i++)
        rows[i] = moved(f, rows[i], "gl", string_format(&f->arena, "night@lights=%zu", 1 + i % 3), 7);
    for (size_t i = 0; i < 6; i++)
        rows[i].lights = (double)(1 + i % 3);
    assert_contains(page_text(f, rows, 6, ""), "By lights: night, 64x64, 7 decals");
}

static void repeated_runs_have_a_history_and_shards_do_not(void **state) {
    Fixture *f = *state;
    Row rows[] = {made_up_row(f, "mesh", "frame", 2), made_up_row(f, "mobile", "frame", 1)};
    rows[0].started = "2026-03-01T00:00:00Z";
    assert_null(strstr(page_text(f, rows, 2, ""), "By run:"));
    rows[1] = made_up_row(f, "mesh", "frame", 1);
    const char *text = page_text(f, rows, 2, "");
    assert_contains(text, "mesh2.000±");
    assert_contains(text, "mesh1.0002.000");
    assert_contains(page_text(f, rows, 0, ""), "These runs hold no case");
}

static void write_details(Fixture *f, const char *details) {
    fixture_write(f, "run/run.json",
                  string_format(&f->arena,
                                "{\"cases\": [{\"case\": \"vulkan/street/64x64/10/mobile\", "
                                "\"device_id\": \"test-gpu\", %s}]}",
                                details));
}

static void a_merged_render_pass_loads_and_stores_once(void **state) {
    Fixture *f = *state;
    Row row = made_up_row(f, "mobile", "frame", 1);
    write_details(f, "\"plan\": {\"attachments\": {\"color\": {\"format\": \"rgba8\"}}, \"passes\": ["
                     "{\"name\": \"base\", \"targets\": [{\"attachment\": \"color\", \"load\": \"clear\", "
                     "\"store\": \"store\"}]},"
                     "{\"name\": \"decals\", \"joins\": true, \"targets\": [{\"attachment\": \"color\", "
                     "\"load\": \"load\", \"store\": \"store\"}]}]},"
                     "\"traffic\": [{\"attachment\": \"color\", \"store_bytes\": 2500000}]");
    assert_contains(page_text(f, &row, 1, ""), "color rgba8clear → ↓ store 0.002.500.00");
}

static void large_evidence_is_cropped_to_the_fault(void **state) {
    Fixture *f = *state;
    Row row = made_up_row(f, "mobile", "frame", NAN);
    row.status = STATUS_FAIL;
    write_details(f,
                  "\"images\": {\"actual\": \"a.png\", \"reference\": \"r.png\", \"difference\": \"d.png\"}");
    const Image image = image_new(&f->arena, 1024, 600);
    uint64_t seed = 1;
    for (size_t i = 0; i < (size_t)1024 * 600 * 4; i++)
        image.rgba[i] = noise_bits(&seed);
    assert_ok(f, image_write_png(&image, fixture_path(f, "run/r.png"), &f->error));
    assert_ok(f, image_write_png(&image, fixture_path(f, "run/a.png"), &f->error));
    for (size_t i = 0; i < (size_t)1024 * 600; i++)
        image.rgba[4 * i] /= 2;
    image.rgba[(size_t)4 * (400 * 1024 + 1020)] = 255;
    assert_ok(f, image_write_png(&image, fixture_path(f, "run/d.png"), &f->error));
    assert_contains(page_text(f, &row, 1, ""), "Cropped to the 384x256 pixels from (640, 272)");
}

static void only_pictures_inside_the_run_are_embedded(void **state) {
    Fixture *f = *state;
    Row row = made_up_row(f, "mobile", "frame", 1);
    fixture_write(f, "outside.png", "\x89PNG!");
    const char *const paths[] = {"../outside.png", fixture_path(f, "outside.png"), "results.csv",
                                 "absent.png"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        write_details(f, string_format(&f->arena, "\"images\": {\"thumbnail\": \"%s\"}", paths[i]));
        page_text(f, &row, 1, "");
        assert_null(strstr(fixture_read(f, "page.html"), "\"data:image"));
    }
    fixture_write(f, "run/absent.png", "\x89PNG!");
    page_text(f, &row, 1, "");
    assert_contains(fixture_read(f, "page.html"), "\"data:image/png;base64,iVBORyE=\"");
}

static void fragments_stand_against_useful_ones_and_times_against_floors(void **state) {
    Fixture *f = *state;
    Row rows[] = {technique(f, "none-mobile", 1, 0.5), made_up_row(f, "mobile", "base+decals", 2),
                  technique(f, "mobile", 2, 0)};
    rows[0].fs_invocations = 1000;
    rows[1].bound_by = "other";
    rows[2].fs_invocations = 7000;
    rows[2].floor_ms = 0.5;
    write_details(f, "\"useful_fragments\": 2000");
    const char *text = page_text(f, rows, COUNT_OF(rows), "");
    assert_contains(text, "mobile6,0003.00× the useful2,000");
    assert_contains(text, "0.50004.00× that taken");
    assert_contains(text, "base+decals:&nbsp;other");
}

static void equal_pictures_are_shared_and_absent_ones_have_a_path(void **state) {
    Fixture *f = *state;
    Row row = made_up_row(f, "mobile", "frame", 1);
    write_details(f, "\"images\": {\"thumbnail\": \"a.png\", \"ideal\": \"b.png\", \"flip\": \"gone.png\"}");
    fixture_write(f, "run/a.png", "\x89PNG!");
    fixture_write(f, "run/b.png", "\x89PNG!");
    page_text(f, &row, 1, "");
    assert_contains(fixture_read(f, "page.html"), "\"pictures\":[0,0,\"run/gone.png\"]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(without_scripts_the_page_gives_advice_for_street),
        TEST(passes_keep_their_order_their_colours_and_their_caveats),
        TEST(only_the_built_in_scenes_give_a_score),
        TEST(fragments_stand_against_useful_ones_and_times_against_floors),
        TEST(equal_pictures_are_shared_and_absent_ones_have_a_path),
        TEST(the_tiler_is_judged_on_the_vulkan_plan),
        TEST(devices_are_compared_like_against_like),
        TEST(sweeps_say_where_techniques_cross),
        TEST(repeated_runs_have_a_history_and_shards_do_not),
        TEST(a_merged_render_pass_loads_and_stores_once),
        TEST(large_evidence_is_cropped_to_the_fault),
        TEST(only_pictures_inside_the_run_are_embedded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
