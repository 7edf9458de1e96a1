#include "support/test.h"

#include "harness/render/plan/plan_text.h"
#include "harness/render/technique/technique_plan.h"
#include "harness/tiler/bandwidth_text.h"
#include "harness/tiler/frame_file.h"

#include <stdlib.h>
#include <string.h>

static const char *description(Fixture *f, const Plan *plan) {
    Text text = {.arena = &f->arena};
    plan_describe(plan, &text);
    return text_string(&text);
}

static void assert_reads_back(Fixture *f, const Plan *plan) {
    json_t *json = frame_to_json(&plan->frame);
    char *written = json_dumps(json, 0);
    json_decref(json);
    FrameFile file;
    Plan again;
    const bool read = frame_file_parse(&f->arena, "written", written, strlen(written), &file, &f->error) &&
                      plan_make(&f->arena, &file.frame, &again, &f->error);
    free(written);
    assert_ok(f, read);
    assert_int_equal(plan_memory_bytes(&again), plan_memory_bytes(plan));
    assert_int_equal(again.render_pass_count, plan->render_pass_count);
    Tiler tiler;
    assert_ok(f, tiler_find(&f->arena, "powervr-128", &tiler, &f->error));
    assert_string_equal(bandwidth_csv(&f->arena, &again, &tiler), bandwidth_csv(&f->arena, plan, &tiler));
}

static void every_techniques_plan_reads_back_to_the_same_cost(void **state) {
    Fixture *f = *state;
    static const char *const options[] = {
        "", ":actions=naive", ":msaa=4", ":reads=on-tile", ":stage=after-base", ":reject=stencil"};
    const SceneTraits traits[] = {{0},
                                  {.decal_normals = true,
                                   .decal_colors = true,
                                   .decal_materials = true,
                                   .emissive = true,
                                   .layers = true,
                                   .lightmaps = true}};
    size_t plans = 0;
    size_t count = 0;
    const Variant *builtins = variants_builtin(&f->arena, &count);
    for (const Variant *builtin = builtins; builtin < builtins + count; builtin++) {
        for (size_t i = 0; i < COUNT_OF(options) * COUNT_OF(traits); i++) {
            Variant variant;
            Plan plan;
            if (!variant_parse(&f->arena, string_format(&f->arena, "%s%s", builtin->name, options[i / 2]),
                               &variant, &f->error))
                continue; // the option does not apply
            assert_ok(f, variant_plan(&f->arena, &(PlanRequest){&variant, BEST_PLATFORM, 321, 123},
                                      &traits[i % 2], &plan, &f->error));
            assert_reads_back(f, &plan);
            plans++;
        }
    }
    assert_true(plans > 80);
}

static void a_plan_prints_its_subpasses_and_actions(void **state) {
    Fixture *f = *state;
    FrameFile file;
    Plan plan;
    assert_ok(f, frame_file_read(&f->arena, SOURCE_DIR "/tests/fuzz/seeds/frame_file/subpasses.json", &file,
                                 &f->error));
    assert_ok(f, plan_make(&f->arena, &file.frame, &plan, &f->error));
    const char *text = description(f, &plan);
    assert_contains(text, "Render pass 2: g+l+f\n");
    assert_contains(text, "load: clear      store: dont-care\n");
    assert_contains(text, "pass g: 2 colour targets (a, b); depth in d\n");
    assert_contains(text, "pass l: 1 colour target (c); reads on tile a, b, d\n");
    assert_contains(text, "pass p: 1 colour target (e); samples c\n");
    assert_reads_back(f, &plan);
}

// The reader's refusal of a far-fetched name lists what it accepts.
static void assert_schema_lists(Fixture *f, const char *frame, json_t *schema_part) {
    FrameFile file;
    assert_false(frame_file_parse(&f->arena, "frame", frame, strlen(frame), &file, &f->error));
    Text names = {.arena = &f->arena};
    for (void *entry = json_object_iter(schema_part); entry;
         entry = json_object_iter_next(schema_part, entry))
        text_add_item(&names, ", ", "%s", json_object_iter_key(entry));
    for (size_t i = 0; i < json_array_size(schema_part); i++)
        text_add_item(&names, ", ", "%s", json_string_value(json_array_get(schema_part, i)));
    assert_contains(f->error.message, "are: ");
    assert_string_equal(strstr(f->error.message, "are: ") + strlen("are: "), text_string(&names));
}

#define WITH_ATTACHMENT(body) "{\"size\": [1, 1], \"attachments\": {\"a\": {" body "}}"
#define WITH_PASS(body) WITH_ATTACHMENT("\"format\": \"r8\"") ", \"passes\": [{" body "}]}"
#define ODD "\"zzzzzzzzzzzz\""

static void the_schema_has_the_readers_keys_and_formats(void **state) {
    Fixture *f = *state;
    json_t *schema = json_load_file(SOURCE_DIR "/schema/frame.schema.json", 0, NULL);
    json_t *parts[5] = {0};
    assert_int_equal(json_unpack(schema, "{so s{s{so} s{so} s{so}}}", "properties", &parts[0], "definitions",
                                 "attachment", "properties", &parts[1], "pass", "properties", &parts[2],
                                 "target", "properties", &parts[3]),
                     0);
    assert_int_equal(json_unpack(parts[1], "{s{so}}", "format", "enum", &parts[4]), 0);
    assert_schema_lists(f, "{" ODD ": 1}", parts[0]);
    assert_schema_lists(f, WITH_ATTACHMENT(ODD ": 1") "}", parts[1]);
    assert_schema_lists(f, WITH_PASS(ODD ": 1"), parts[2]);
    assert_schema_lists(f, WITH_PASS("\"name\": \"p\", \"targets\": [{" ODD ": 1}]"), parts[3]);
    assert_schema_lists(f, WITH_ATTACHMENT("\"format\": " ODD) "}", parts[4]);
    json_decref(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_techniques_plan_reads_back_to_the_same_cost),
        TEST(a_plan_prints_its_subpasses_and_actions),
        TEST(the_schema_has_the_readers_keys_and_formats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
