#include "support/test.h"

#include "harness/render/assets/layout.h"
#include "harness/render/technique/technique_file.h"

#include <string.h>

// Of every `layout(...) out TYPE name;`. All of a scalar's and a vector's components have four bytes. Those
// that only some pipelines have are pipeline_varying_bytes's to add.
static uint32_t output_bytes(Fixture *f, const char *glsl, bool instanced) {
    Strings lines = {0};
    string_split(&f->arena, glsl, '\n', &lines);
    uint32_t bytes = 0;
    bool skipping = false;
    for (size_t i = 0; i < lines.count; i++) {
        if (lines.items[i][0] == '#')
            skipping = string_starts_with(lines.items[i], "#ifdef") &&
                       !(instanced && string_equal(lines.items[i], "#ifdef INSTANCED"));
        const char *out = strstr(lines.items[i], " out ");
        if (skipping || !out || !string_starts_with(lines.items[i], "layout("))
            continue;
        const char *type = out + strlen(" out ");
        const char last = type[strcspn(type, " ") - 1];
        assert_false(string_starts_with(type, "mat") || strchr(type, '['));
        bytes += 4 * (last >= '2' && last <= '4' ? last - '0' : 1);
    }
    return bytes;
}

static void each_layout_states_the_varyings_of_its_shader(void **state) {
    Fixture *f = *state;
    for (const Layout *layout = layouts; layout < layouts + LAYOUT_COUNT; layout++) {
        Text glsl;
        const char *path = string_format(&f->arena, SHADER_LIBRARY "%s", layout->vertex_shader);
        assert_ok(f, technique_file_read(&f->arena, path, &glsl, &f->error));
        const uint32_t bytes = output_bytes(f, glsl.bytes, layout_is_instanced(layout - layouts));
        if (bytes != layout->varying_bytes)
            fail_msg("%s writes %u bytes, not %u", path, bytes, layout->varying_bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(each_layout_states_the_varyings_of_its_shader)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
