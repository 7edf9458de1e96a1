// Opens a report in headless Chromium, where drive_report.js uses it.
#include "support/rows.h"

#include "base/image.h"
#include "reports/advice/print.h"
#include "reports/advice/sweep_fit.h"

#include <string.h>
#include <unistd.h>

#define INTRUDER "</script><!--<b class=intruder>\"'&"

// At 10 decals. Four are so alike that their names crowd the Pareto chart, and some tie.
static const struct {
    const char *name, *baseline;
    double ms, cpu_ms, flip;
} techniques[] = {{"none-forward", NULL, 0.5, 0.1, 0.4},
                  {"none-mobile", NULL, 0.5, 0.1, 0.4},
                  {"mobile", "none-mobile", 1, 0.2, 0.2},
                  {"mesh", "none-mobile", 0.8, 1, 0.015},
                  {"per-object", "none-forward", 0.6, 0.1, 0.3},
                  {"forward", "none-forward", 2, 0.2, 0.04},
                  {"clustered", "none-forward", 2.01, 0.2, 0.039},
                  {"dbuffer-forward", "none-forward", 2.025, 0.2, 0.038},
                  {"mobile-probe", "none-mobile", 2.04, 0.2, 0.04},
                  {"no-better", "none-mobile", 0.55, 0.1, 0.5}};
static const double counts[] = {10, 100, 1000};
static const AdviceLimits limits[] = {{GAME_ANY_RENDERER, 0.05, INFINITY}, {GAME_ANY_RENDERER, 0.05, 0.5},
                                      {GAME_ANY_RENDERER, 0.039, 0.2},     {GAME_MOBILE, 0.05, 0.5},
                                      {GAME_FORWARD, INFINITY, INFINITY},  {GAME_MOBILE, 0.9, INFINITY},
                                      {GAME_DEFERRED, INFINITY, INFINITY}, {GAME_ANY_RENDERER, 0, INFINITY}};
// None is met by a whole count exactly, where results.csv's nine digits would decide the rounding.
static const double budgets[] = {0, 0.4321, 2.5123, 1000};

enum { TECHNIQUES = COUNT_OF(techniques), BASELINES = 2 };

static Row case_row(Fixture *f, const char *backend, const char *scene, double decals, size_t technique) {
    const char *baseline = techniques[technique].baseline;
    const double added = (techniques[technique].ms - 0.5) * (1 + (decals - 10) / 70);
    const char *setting = string_format(&f->arena, "%s/%s/64x64/%.0f", backend, scene, decals);
    Row row = made_up_row(f, techniques[technique].name, "frame", 0.5 + added);
    row.device = row.driver = row.label = INTRUDER;
    row.backend = backend;
    row.decals = row.decals_in_view = decals;
    row.decals_drawn = string_equal(row.technique, "per-object") ? MIN(decals, 100) : decals;
    row.case_name = string_format(&f->arena, "%s/%s", setting, row.technique);
    row.baseline = baseline ? string_format(&f->arena, "%s/%s", setting, baseline) : "";
    row.decal_ms = baseline ? added : NAN;
    row.cpu_ms = techniques[technique].cpu_ms;
    row.flip_decals = techniques[technique].flip;
    return row;
}

static void write_run(Fixture *f, const char *name, const char *started) {
    Rows rows = {0};
    for (size_t i = 0; i < TECHNIQUES; i++)
        ARENA_PUSH(&f->arena, rows.items, rows.count, case_row(f, "vulkan", "baked", 10, i));
    for (size_t i = 0; i < TECHNIQUES * COUNT_OF(counts); i++)
        ARENA_PUSH(&f->arena, rows.items, rows.count,
                   case_row(f, "vulkan", "street", counts[i / TECHNIQUES], i % TECHNIQUES));
    Row failure = case_row(f, "gl", INTRUDER, 10, BASELINES);
    failure.case_name = "gl/wall/64x64/10/mobile";
    failure.status = STATUS_FAIL;
    failure.note = "=1+1";
    ARENA_PUSH(&f->arena, rows.items, rows.count, failure);
    ARENA_PUSH(&f->arena, rows.items, rows.count, case_row(f, "vulkan", INTRUDER, 10, BASELINES));
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i].started = started;
    made_up_write(f, string_format(&f->arena, "%s/results.csv", name), rows.items, rows.count);
}

static void write_details(Fixture *f) {
    enum { SIDE = 512 };
    fixture_write(f, "second/run.json",
                  "{\"cases\": [{\"case\": \"gl/wall/64x64/10/mobile\", \"device_id\": \"test-gpu\","
                  "\"repeat\": \"/home/author/decalbench check --scene wall\", \"images\": "
                  "{\"actual\": \"0.png\", \"reference\": \"1.png\", \"difference\": \"2.png\"}},"
                  "{\"case\": \"vulkan/street/64x64/10/mesh\", \"device_id\": \"test-gpu\", \"images\": "
                  "{\"thumbnail\": \"0.png\", \"ideal\": \"1.png\", \"flip\": \"2.png\"}}]}");
    fixture_write(f, "second/frames.csv",
                  "device_id,case,frame,time_ms,cpu_ms,decals_in_view\n"
                  "test-gpu,vulkan/street/64x64/10/mesh,0,0.7,1,9\n"
                  "test-gpu,vulkan/street/64x64/10/mesh,1,0.9,1,10\n");
    for (int i = 0; i < 3; i++) {
        const Image image = image_new(&f->arena, SIDE, SIDE);
        memset(image.rgba, 100 + i, (size_t)SIDE * SIDE * 4);
        memset(&image.rgba[(size_t)4 * (20 * SIDE + 500)], UINT8_MAX, 4);
        assert_ok(f, image_write_png(&image, fixture_path(f, string_format(&f->arena, "second/%d.png", i)),
                                     &f->error));
    }
}

static const char *field(Fixture *f, double limit) {
    return isinf(limit) ? "" : string_format(&f->arena, "%g", limit);
}

static void write_driver(Fixture *f) {
    Text page = {.arena = &f->arena};
    text_add(&page,
             "<!doctype html><meta charset=utf-8><iframe id=report width=1200 height=500></iframe><pre></pre>"
             "<script>const LIMITS = [");
    for (const AdviceLimits *one = limits; one < limits + COUNT_OF(limits); one++)
        text_add(&page, "['%s', '%s', '%s'],",
                 one->renderer == GAME_ANY_RENDERER ? "" : game_renderer_names[one->renderer],
                 field(f, one->max_flip), field(f, one->max_cpu_ms));
    text_add(&page, "], BUDGETS = [");
    for (size_t i = 0; i < COUNT_OF(budgets); i++)
        text_add(&page, "%g,", budgets[i]);
    text_add(&page, "];</script><script>%s</script>",
             fixture_read(f, SOURCE_DIR "/tests/reports/drive_report.js"));
    fixture_write(f, "driver.html", page.bytes);
    fixture_write(f, "elsewhere.html", "<p id=elsewhere>");
}

// What the driver saw. `extra` is HTML to add to the report.
static const char *drive(Fixture *f, const char *extra) {
    write_run(f, "first", "2026-01-01T00:00:00Z");
    write_run(f, "second", "2026-01-02T00:00:00Z");
    write_details(f);
    write_driver(f);
    assert_exit(fixture_run(f, "decalbench report first second -o report.html"), 0);
    const char *page = fixture_read(f, "report.html");
    const int head = (int)(strstr(page, "<title>") - page);
    fixture_write(f, "watched.html",
                  string_format(&f->arena, "%.*s<script>parent.watch(window)</script>%s%s", head, page, extra,
                                page + head));
    // Chromium's sandbox refuses to start as root. No host name resolves, so nothing can leave the machine.
    const Outcome outcome = fixture_run(
        f,
        "browser=$(command -v chromium || command -v chromium-browser) || exit 77; "
        "timeout 120 \"$browser\" --headless %s --disable-gpu --disable-background-networking "
        "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile --allow-file-access-from-files "
        "--window-size=1300,900 --dump-dom \"file://$PWD/driver.html\" >dump && sed -n "
        "'/<pre>/,/<.pre>/{s,</pre>.*,,;p}' "
        "dump",
        geteuid() == 0 ? "--no-sandbox" : "");
    if (outcome.status == 77) {
        print_message("skipped: chromium is not on PATH; 'ci/setup browser' installs it\n");
        skip();
    }
    assert_exit(outcome, 0);
    return outcome.out;
}

static void expect_advice(Fixture *f, const AdviceLimits *limit, Text *expected) {
    Row rows[TECHNIQUES];
    const Row *frames[TECHNIQUES];
    for (size_t i = 0; i < TECHNIQUES; i++) {
        rows[i] = case_row(f, "vulkan", "street", 10, i);
        frames[i] = &rows[i];
    }
    Advice advice;
    assert_true(advise_workload(&f->arena, frames, TECHNIQUES, limit, &advice));
    Text tied = {.arena = &f->arena};
    size_t eligible = 0;
    for (const Candidate *one = advice.candidates; one < advice.candidates + advice.count; one++) {
        eligible += !one->why_not;
        if (one->tied)
            text_add_item(&tied, ",", "%s", one->row->technique);
    }
    text_add(expected, "advice=%s tied:%s eligible:%zu\n", advice.best ? advice.best->row->technique : "",
             text_string(&tied), eligible);
}

static void expect_fits(Fixture *f, double budget_ms, Text *expected) {
    Text fits = {.arena = &f->arena};
    for (size_t technique = BASELINES; technique < TECHNIQUES; technique++) {
        Row rows[COUNT_OF(counts)];
        const Row *sweep[COUNT_OF(counts)];
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            rows[i] = case_row(f, "vulkan", "street", counts[i], technique);
            sweep[i] = &rows[i];
        }
        text_add_item(&fits, "|", "%s",
                      fit_text(&f->arena, fit_from_sweep(sweep, COUNT_OF(counts), budget_ms)));
    }
    text_add(expected, "fit=%s\n", fits.bytes);
}

static void a_reader_takes_advice_filters_and_views_pictures(void **state) {
    Fixture *f = *state;
    Text expected = {.arena = &f->arena};
    text_add(&expected, "\nopens on=street/64x64/10\n"
                        "figures=0.8000 ms,1.000 ms,0.0150\n");
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        expect_advice(f, &limits[i], &expected);
    assert_contains(expected.bytes, "advice=forward tied:clustered");
    text_add(&expected, "chosen from the table=street/64x64/10\n");
    for (size_t i = 0; i < COUNT_OF(budgets); i++)
        expect_fits(f, budgets[i], &expected);
    text_add(&expected, "%s",
             "time_ms=decals (logarithmic) at 10,100,1000\n"
             "cpu_ms=decals (logarithmic) at 10,100,1000\n"
             "names=8, overlapping 0\n"
             "timeline=0.7,0.9\n"
             "history=true\n"
             "gl=mobile; sweeps 0; matrices 1\n"
             "after Back=mesh: mesh\n"
             "failures=mobile\n"
             "csv=true\n"
             "slowest=mobile-probe\n"
             "under=ideal, explained true\n"
             "clip=inset(0px 75% 0px 0px)\n"
             "flip map=true\n"
             "failure=difference, bad pixel true, middle false, legend true\n"
             "copied=decalbench check --scene wall --device test-gpu\n"
             "keyboard=true\n"
             "scrolled=true\n"
             "in view=true\n"
             "scheme=dark\n"
             "intruders=0\n");
    Strings seen = {0};
    Strings wanted = {0};
    string_split(&f->arena, strstr(drive(f, ""), "\n"), '\n', &seen);
    string_split(&f->arena, expected.bytes, '\n', &wanted);
    for (size_t i = 0; i < wanted.count; i++)
        assert_string_equal(i < seen.count ? seen.items[i] : "", wanted.items[i]);
}

static void the_driver_notices_an_error_and_a_request(void **state) {
    Fixture *f = *state;
    const char *seen = drive(f, "<script>broken()</script><script src=elsewhere.js></script>");
    assert_contains(seen, "\nerror=Uncaught ReferenceError");
    assert_contains(seen, "\nrequest=");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_reader_takes_advice_filters_and_views_pictures),
        TEST(the_driver_notices_an_error_and_a_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
