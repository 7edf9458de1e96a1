// The tile model through `decalbench bandwidth`. Frames are written with single quotes for double ones.
#include "support/scenes.h"

#include "base/table.h"
#include "harness/tiler/bandwidth.h"

#include <stdlib.h>
#include <string.h>

#define TARGET(name, load, store) "{'attachment': '" name "', 'load': '" load "', 'store': '" store "'}"
#define PASS(name, keys, ...) "{'name': '" name "', " keys " 'targets': [" __VA_ARGS__ "]}"
#define AND ", "

enum { BYTES = 100 * 50 * 4 }; // of an RGBA8 attachment in the small frames

static Outcome run_sized(Fixture *f, const char *size, const char *attachments, const char *passes,
                         const char *options) {
    char *json = string_format(&f->arena, "{'size': [%s], 'attachments': {%s}, 'passes': [%s]}", size,
                               attachments, passes);
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    fixture_write(f, "frame.json", json);
    return fixture_run(f, "decalbench bandwidth frame.json %s", options);
}

static Outcome run(Fixture *f, const char *attachments, const char *passes, const char *options) {
    return run_sized(f, "100, 50", attachments, passes, options);
}

static Traffic total_of(Fixture *f, Outcome csv) {
    assert_exit(csv, 0);
    static const char *const columns[] = {"load_bytes", "store_bytes", "sampled_bytes", NULL};
    Table table;
    assert_ok(f, table_parse(&f->arena, "output", csv.out, strlen(csv.out), columns, &table, &f->error));
    uint64_t sums[3] = {0};
    for (size_t row = 0; row < table.count; row++)
        for (size_t i = 0; i < 3; i++)
            sums[i] += strtoull(table_text(&table, row, table_column(&table, columns[i])), NULL, 10);
    return (Traffic){sums[0], sums[1], sums[2]};
}

static void assert_traffic(Traffic traffic, uint64_t load, uint64_t store, uint64_t sampled) {
    assert_int_equal(traffic.load, load);
    assert_int_equal(traffic.store, store);
    assert_int_equal(traffic.sampled, sampled);
}

static const char two_outputs[] =
    "'a': {'format': 'rgba8', 'output': true}, 'b': {'format': 'rgba8', 'output': true}";

static void going_back_to_a_target_doubles_that_pass(void **state) {
    Fixture *f = *state;
    const Outcome outcome = run(f, two_outputs,
                                PASS("first", "", TARGET("a", "clear", "store"))
                                    AND PASS("other", "", TARGET("b", "clear", "store"))
                                        AND PASS("again", "", TARGET("a", "load", "store")),
                                "--format csv");
    assert_contains(outcome.out, "pass,attachment,load_bytes,store_bytes,sampled_bytes");
    assert_contains(outcome.out, "first,a,0,20000,0");
    assert_contains(outcome.out, "again,a,20000,20000,0");
    assert_traffic(total_of(f, outcome), BYTES, 3 * BYTES, 0);
    assert_string_equal(outcome.err, "");
}

static void clear_and_dont_care_load_nothing(void **state) {
    Fixture *f = *state;
    assert_traffic(
        total_of(f, run(f, two_outputs, PASS("p", "", TARGET("a", "clear", "store")), "--format csv")), 0,
        BYTES, 0);
    assert_traffic(
        total_of(f, run(f, two_outputs, PASS("p", "", TARGET("a", "dont-care", "store")), "--format csv")), 0,
        BYTES, 0);
    const Outcome loaded = run(f, two_outputs, PASS("p", "", TARGET("a", "load", "store")), "--format csv");
    assert_traffic(total_of(f, loaded), BYTES, BYTES, 0);
    assert_contains(loaded.err, "frame.json: needless load: pass 'p' loads 'a'");
    assert_contains(loaded.err, "saves 20000 bytes a frame (1.2 MB/s)");
}

static const char blit_attachments[] =
    "'a': {'format': 'rgba8'}, 'd': {'format': 'd24s8'}, 'b': {'format': 'rgba8', 'output': true}";
#define BLIT(depth_store)                                                                 \
    PASS("draw", "", TARGET("a", "clear", "store") AND TARGET("d", "clear", depth_store)) \
    AND PASS("blit", "'reads': ['a'],", TARGET("b", "dont-care", "store"))

static void depth_that_nothing_reads_need_not_be_stored(void **state) {
    Fixture *f = *state;
    assert_traffic(total_of(f, run(f, blit_attachments, BLIT("dont-care"), "--format csv")), 0, 2 * BYTES,
                   BYTES);
    const Outcome tuned = run(f, blit_attachments, BLIT("dont-care"), "");
    assert_string_equal(tuned.err, "");
    assert_contains(tuned.out, "'d' never leaves the tile; making it memoryless frees 20000 bytes");
    assert_contains(tuned.out, "an on-tile input saves 40000 bytes");
    const Outcome wasteful = run(f, blit_attachments, BLIT("store"), "--format csv");
    assert_traffic(total_of(f, wasteful), 0, 3 * BYTES, BYTES);
    assert_contains(wasteful.err, "needless store: pass 'draw' stores 'd'");
}

static void rates_come_in_both_units_and_milliwatts(void **state) {
    Fixture *f = *state;
    // 2220 x 1080 x 4 bytes, 60 times a second, at 100 mW for each GB/s.
    const char *passes = PASS("p", "'vertices': 3000, 'varying_bytes': 20, 'texture_fetches': 1000000,",
                              TARGET("a", "clear", "store"));
    const Outcome outcome = run_sized(f, "2220, 1080", two_outputs, passes, "");
    assert_contains(outcome.out, "9590400      575.4      548.8     57.5");
    assert_contains(outcome.out, "binned geometry                               56000");
    assert_contains(outcome.out, "texture reads                               1250000");
    assert_contains(run_sized(f, "2220, 1080", two_outputs, passes, "--fps 30").out, "9590400      287.7");
}

// 192 colour bits: a and b are 64 each, c and e 32.
static const char fat_attachments[] =
    "'a': {'format': 'rgba16f', 'memoryless': true}, 'b': {'format': 'rgba16f', 'memoryless': true},"
    "'c': {'format': 'rgba8', 'memoryless': true}, 'd': {'format': 'd32', 'memoryless': true}, 'e': "
    "{'format': 'rgba8', 'output': true}";
static const char fat_passes[] =
    PASS("fill", "",
         TARGET("a", "clear", "dont-care") AND TARGET("b", "clear", "dont-care")
             AND TARGET("c", "clear", "dont-care") AND TARGET("d", "clear", "dont-care"))
        AND PASS("light", "'inputs': ['a', 'b', 'c'],", TARGET("e", "dont-care", "store"));

static Traffic fat_traffic(Fixture *f, const char *tiler) {
    return total_of(
        f, run(f, fat_attachments, fat_passes, string_format(&f->arena, "--format csv --tiler %s", tiler)));
}

static void each_tiler_overflows_in_its_own_way(void **state) {
    Fixture *f = *state;
    assert_traffic(fat_traffic(f, "mali-256"), 0, BYTES, 0);
    assert_traffic(fat_traffic(f, "adreno-610"), 0, BYTES, 0);
    assert_traffic(fat_traffic(f, "apple-m1"), 0, BYTES, 0);
    assert_traffic(fat_traffic(f, "mali-128"), 5 * BYTES, 6 * BYTES, 0);  // a, b and c go out and back
    assert_traffic(fat_traffic(f, "powervr-128"), BYTES, 2 * BYTES, 0);   // only c does
    assert_traffic(fat_traffic(f, "immediate"), 5 * BYTES, 7 * BYTES, 0); // and depth is written
    const Outcome split = run(f, fat_attachments, fat_passes, "--tiler mali-128");
    assert_contains(
        split.err,
        "192 colour bits outgrow the tile's 128, so its subpasses are not merged, which adds 200000 bytes");
    assert_contains(split.out, "49 tiles of 16x8, shrunk from 16x16");
    assert_contains(run(f, fat_attachments, fat_passes, "--tiler powervr-128").out, "memory holds 'c', 'e'");
}

static void tiles_shrink_with_samples_and_gmem(void **state) {
    Fixture *f = *state;
    const char *attachments =
        "'m': {'format': 'rgba16f', 'samples': 4}, 'd': {'format': 'd32', 'samples': 4}";
    const char *passes =
        PASS("p", "", TARGET("m", "clear", "dont-care") AND TARGET("d", "clear", "dont-care"));
    assert_contains(run_sized(f, "1920, 1080", attachments, passes, "--tiler mali-256").out,
                    "8160 tiles of 16x16\n");
    assert_contains(run_sized(f, "1920, 1080", attachments, passes, "--tiler mali-128").out,
                    "16200 tiles of 16x8");
    // 32 bytes a pixel would fill 32 KiB exactly, and the tile must be under that.
    assert_contains(run_sized(f, "1920, 1080", attachments, passes, "--tiler apple-m1").out,
                    "4080 tiles of 32x16");
    // 48 bytes a pixel leave room for 65536 pixels in 3 MiB.
    assert_contains(run_sized(f, "1024, 1024", attachments, passes, "--tiler adreno-740").out,
                    "16 tiles of 256x256");
}

static void a_profile_may_be_a_file(void **state) {
    Fixture *f = *state;
    fixture_write(f, "mine.json",
                  "{\"tile\": [8, 8], \"tile_bytes\": 4096, \"color_bits\": 64, \"overflow\": \"spill\"}");
    assert_traffic(fat_traffic(f, "mine.json"), 3 * BYTES, 4 * BYTES, 0);
    fixture_write(f, "mine.json", "{\"tile\": [8, 8]}");
    assert_contains(run(f, fat_attachments, fat_passes, "--tiler mine.json").err, "mine.json: tile_bytes");
    assert_contains(run(f, fat_attachments, fat_passes, "--tiler mali256").err, "did you mean 'mali-256'");
    const Strings names = tiler_builtin_names(&f->arena);
    assert_int_equal(names.count, 12);
    Tiler tiler;
    for (size_t i = 0; i < names.count; i++)
        assert_ok(f, tiler_find(&f->arena, names.items[i], &tiler, &f->error));
}

static void bad_frames_are_refused_by_name(void **state) {
    Fixture *f = *state;
    const char *good = PASS("p", "", TARGET("a", "clear", "store"));
    const char *const cases[][3] = {
        {"'a': {'format': 'rgba88'}", good,
         "attachments.a.format: unknown format 'rgba88'; did you mean 'rgba8'?"},
        {"'a': {'format': 'rgba8', 'samples': 3}", good, "attachments.a.samples: 3 is not a power of two"},
        {"'a': {'format': 'rgba8', 'memoryless': true}", good,
         "pass 'p': it stores 'a', which is memoryless"},
        {"'a': {'format': 'rgba8', 'sample': 4}", good, "did you mean 'samples'?"},
        {"", good, "a frame has 1 to 63 attachments"},
        {two_outputs, "", "passes: expected at least 1"},
        {two_outputs, PASS("p", "", TARGET("z", "clear", "store")),
         "passes[0].targets[0].attachment: unknown attachment 'z'"},
        {two_outputs, PASS("p", "", "{'attachment': 'a', 'load': 'clear'}"),
         "passes[0].targets[0].store: this key is required"},
        {two_outputs, PASS("p", "", TARGET("a", "clear", "store") AND TARGET("a", "load", "store")),
         "'a' is listed twice"},
        {two_outputs, PASS("p", "'reads': ['b'],", TARGET("a", "clear", "store")),
         "samples 'b', which no earlier render pass stored"},
        {two_outputs, "{", "frame.json:1:"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = run(f, cases[i][0], cases[i][1], "");
        assert_exit(outcome, 2);
        assert_contains(outcome.err, "frame.json");
        assert_contains(outcome.err, cases[i][2]);
    }
}

static void techniques_are_costed_by_name(void **state) {
    Fixture *f = *state;
    const Outcome mobile =
        fixture_run(f, "decalbench bandwidth --technique mobile --size 100x50 --format csv");
    assert_traffic(total_of(f, mobile), 0, BYTES, 0);
    assert_string_equal(mobile.err, "");
    const Outcome naive =
        fixture_run(f, "decalbench bandwidth --technique mobile:actions=naive --size 100x50 --format csv");
    assert_traffic(total_of(f, naive), 2 * BYTES, 2 * BYTES, 0);
    assert_contains(naive.err, "needless store");
    assert_exit(fixture_run(f, "decalbench bandwidth"), 2);
    assert_exit(fixture_run(f, "decalbench bandwidth --technique mobile --size 100"), 2);
    assert_exit(fixture_run(f, "decalbench bandwidth frame.json --technique mobile"), 2);
}

static uint64_t bytes_on_line(const char *report, const char *label) {
    assert_contains(report, label);
    return strtoull(strstr(report, label) + strlen(label), NULL, 10);
}

static void a_scene_adds_geometry_and_textures(void **state) {
    Fixture *f = *state;
    // A floor of two triangles on four vertices, and two decals of 64x64 pixels at a byte a texel.
    const char *command = "decalbench bandwidth --scene mip-levels --technique";
    const char *report = fixture_run(f, "%s dbuffer-forward", command).out;
    assert_int_equal(bytes_on_line(report, "\n    depth-prepass"), 4 * 32 + 2 * 8 / 2);
    assert_int_equal(bytes_on_line(report, "texture reads"), 2 * 64 * 64 * 5 / 4);
    assert_int_equal(bytes_on_line(fixture_run(f, "%s clustered", command).out, "texture reads"),
                     2 * 64 * 64 * 5 / 4);
    assert_int_equal(bytes_on_line(fixture_run(f, "%s none-forward", command).out, "texture reads"), 0);
}

static void a_decal_without_a_texture_fetches_none(void **state) {
    Fixture *f = *state;
    // Three decals of 10x10 pixels. Two glow, and only one of those has a texture.
    fixture_write(
        f, "s.json",
        json_from_quoted(
            f, "{'size': [40, 30], 'camera': {'position': [0, 5, 0], 'target': [0, 0, 0], 'ortho_height': 3},"
               " 'objects': [{'shape': 'plane', 'scale': [9, 1, 7]}],"
               " 'decals': [{'position': [-1.2, 0, 0]}, {'emissive': [1, 0, 0]},"
               "   {'position': [1.2, 0, 0], 'emissive': [1, 0, 0], 'texture': "
               "'builtin:test/checker-128x128-4'}]}"));
    const char *command = "decalbench bandwidth --scene s.json --tiler plain.json --technique";
    fixture_write(f, "plain.json", "{\"sizing\": \"none\"}");
    assert_int_equal(bytes_on_line(fixture_run(f, "%s clustered", command).out, "texture reads"), 100 * 5);
    // A DBuffer's emissive pass reads it again.
    assert_int_equal(bytes_on_line(fixture_run(f, "%s dbuffer-forward", command).out, "texture reads"),
                     2 * 100 * 5);
}

// The nine set-ups whose counters Arm published, in the order of their table.
#define COLOR_AND_DEPTH "'c': {'format': 'rgba8', 'output': true}, 'd': {'format': 'd32'}"
#define WITH_MSAA                                                                                           \
    COLOR_AND_DEPTH ", 'm': {'format': 'rgba8', 'samples': 4}, 'z': {'format': 'd32', 'samples': 4}, 's': " \
                    "{'format': 'rgba8'}"
#define WITH_GBUFFER COLOR_AND_DEPTH ", 'a': {'format': 'rgba8'}, 'n': {'format': 'rgb10a2'}"
#define GBUFFER(store) \
    PASS("g", "", TARGET("a", "clear", store) AND TARGET("n", "clear", store) AND TARGET("d", "clear", store))
#define TO_SCREEN(keys) PASS("last", keys, TARGET("c", "dont-care", "store"))
static const char *const arm_frames[][2] = {
    {COLOR_AND_DEPTH, PASS("p", "", TARGET("c", "load", "store") AND TARGET("d", "clear", "store"))},
    {COLOR_AND_DEPTH, PASS("p", "", TARGET("c", "clear", "store") AND TARGET("d", "clear", "store"))},
    {COLOR_AND_DEPTH, PASS("p", "", TARGET("c", "clear", "store") AND TARGET("d", "clear", "dont-care"))},
    {WITH_MSAA, PASS("p", "", TARGET("c", "clear", "store") AND TARGET("d", "clear", "dont-care"))},
    {WITH_MSAA, PASS("p", "",
                     "{'attachment': 'm', 'load': 'clear', 'store': 'dont-care', 'resolve': 'c'}" AND TARGET(
                         "z", "clear", "dont-care"))},
    {WITH_MSAA, PASS("p", "", TARGET("m", "clear", "store") AND TARGET("z", "clear", "dont-care"))
                    AND TO_SCREEN("'reads': ['m'],")},
    {WITH_MSAA, PASS("p", "", TARGET("s", "clear", "store") AND TARGET("d", "clear", "store"))
                    AND TO_SCREEN("'reads': ['s', 'd'],")},
    {WITH_GBUFFER, GBUFFER("dont-care") AND TO_SCREEN("'inputs': ['a', 'n', 'd'],")},
    {WITH_GBUFFER, GBUFFER("store") AND TO_SCREEN("'reads': ['a', 'n', 'd'],")},
};

typedef struct Reading {
    double measured[2], modelled[2]; // read and written, in MiB/s
} Reading;

static Reading arm_reading(Fixture *f, size_t row) {
    static const char *const columns[] = {"width", "height", "fps", "read_mib_s", "write_mib_s", NULL};
    Table table;
    assert_ok(f,
              table_read(&f->arena, fixture_shared(f, "bandwidth/arm-mali.csv"), columns, &table, &f->error));
    assert_int_equal(table.count, COUNT_OF(arm_frames));
    double values[5];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        assert_ok(f, table_number(&table, row, table_column(&table, columns[i]), &values[i], &f->error));
    const char *size = string_format(&f->arena, "%g, %g", values[0], values[1]);
    const Traffic traffic =
        total_of(f, run_sized(f, size, arm_frames[row][0], arm_frames[row][1], "--format csv"));
    const double scale = values[2] / (1 << 20);
    return (Reading){{values[3], values[4]},
                     {(double)(traffic.load + traffic.sampled) * scale, (double)traffic.store * scale}};
}

enum { READ, WRITTEN };

// The counters include textures and geometry, so only differences compare.
static double measured_over_modelled(Fixture *f, size_t row, size_t base_row, int direction) {
    const Reading more = arm_reading(f, row);
    const Reading less = arm_reading(f, base_row);
    const double modelled = more.modelled[direction] - less.modelled[direction];
    const double ratio = (more.measured[direction] - less.measured[direction]) / modelled;
    print_message("rows %zu less %zu, %s: model %.1f MiB/s, measured/model %.2f\n", row + 1, base_row + 1,
                  direction == READ ? "read" : "written", modelled, ratio);
    return ratio;
}

static void loads_stores_and_resolves_match_mali_counters(void **state) {
    Fixture *f = *state;
    assert_near(measured_over_modelled(f, 0, 1, READ), 1, 0.12);
    assert_near(measured_over_modelled(f, 1, 2, WRITTEN), 1, 0.12);
    assert_near(measured_over_modelled(f, 5, 4, READ), 1, 0.12);
    assert_near(measured_over_modelled(f, 5, 4, WRITTEN), 1, 0.12);
    assert_true(arm_reading(f, 4).modelled[WRITTEN] == arm_reading(f, 3).modelled[WRITTEN]);
}

// The profiles' compression_saving was chosen to cover these readings, so they cannot test it.
static void store_then_sample_misses_by_what_the_manual_says(void **state) {
    Fixture *f = *state;
    const size_t rows[][2] = {{6, 3}, {8, 7}};
    const char *manual = fixture_run(f, "cat '" SOURCE_DIR "/docs/bandwidth.md'").out;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const double read = measured_over_modelled(f, rows[i][0], rows[i][1], READ);
        const double written = measured_over_modelled(f, rows[i][0], rows[i][1], WRITTEN);
        assert_contains(manual, string_format(&f->arena, "| **%.2f, %.2f** | miss |", read, written));
    }
}

static void multisampled_images_do_not_compress(void **state) {
    Fixture *f = *state;
    // 4 stored and 4 sampled as they are, and 0.45 of the one that is resolved.
    assert_contains(run(f, arm_frames[5][0], arm_frames[5][1], "").out, "no less than             169000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(going_back_to_a_target_doubles_that_pass),
        TEST(clear_and_dont_care_load_nothing),
        TEST(depth_that_nothing_reads_need_not_be_stored),
        TEST(rates_come_in_both_units_and_milliwatts),
        TEST(each_tiler_overflows_in_its_own_way),
        TEST(tiles_shrink_with_samples_and_gmem),
        TEST(a_profile_may_be_a_file),
        TEST(bad_frames_are_refused_by_name),
        TEST(techniques_are_costed_by_name),
        TEST(a_scene_adds_geometry_and_textures),
        TEST(a_decal_without_a_texture_fetches_none),
        TEST(loads_stores_and_resolves_match_mali_counters),
        TEST(store_then_sample_misses_by_what_the_manual_says),
        TEST(multisampled_images_do_not_compress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
