#include "support/runs.h"

void write_tiny_scene(Fixture *f) {
    fixture_write(
        f, "tiny.json",
        json_from_quoted(
            f,
            "{'size': [32, 24], 'camera': {'position': [0, 5, 0], 'target': [0, 0, 0], 'ortho_height': 3},"
            " 'objects': [{'shape': 'plane', 'scale': [5, 1, 4], 'color': [0.4, 0.4, 0.4], 'specular': 0}],"
            " 'decals': [{'position': [-0.25, 0, 0], 'color': [0.8, 0.1, 0.1], 'velocity': [-0.5, 0, 0]},"
            "            {'position': [0.25, 0, 0], 'color': [0.1, 0.1, 0.8]}]}"));
}

const char *limited_decalbench(Fixture *f, const char *ways) {
    const char *run =
        path_join(&f->arena, path_folder(&f->arena, DECALBENCH_BINARY), "tests/limited_driver/run");
    return string_format(&f->arena, "%s %s decalbench", string_shell_quote(&f->arena, run), ways);
}

Rows read_rows(Fixture *f, const char *run) {
    Rows rows = {0};
    assert_ok(f, results_read(&f->arena, fixture_path(f, run), &rows, &f->error));
    return rows;
}

Image read_image(Fixture *f, const char *name) {
    Image image;
    assert_ok(f, image_read(&f->arena, fixture_path(f, name), &image, &f->error));
    return image;
}

const Row *find_row(Rows rows, const char *case_glob, const char *pass) {
    const Row *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < rows.count; i++) {
        if (string_matches_glob(rows.items[i].case_name, case_glob) &&
            string_equal(rows.items[i].pass, pass)) {
            found = &rows.items[i];
            count++;
        }
    }
    if (count != 1)
        fail_msg("%zu rows match %s, pass %s", count, case_glob, pass);
    return found;
}

size_t count_cases(Rows rows, Status status) {
    size_t count = 0;
    for (size_t i = 0; i < rows.count; i++)
        count += row_is_frame(&rows.items[i]) && rows.items[i].status == status;
    return count;
}

// Without what tells of the run and not of the case.
static const char *undated(Fixture *f, Row row) {
    TableWriter writer = {.text = {.arena = &f->arena}};
    row.started = "";
    row.shard = row.shard_count = row.planned_cases = 0;
    row.overrides = "";
    results_format((Rows){&row, 1}, &writer);
    return text_string(&writer.text);
}

void assert_same_rows(Fixture *f, Rows actual, Rows expected) {
    assert_int_equal(actual.count, expected.count);
    for (const Row *row = expected.items; row < expected.items + expected.count; row++)
        assert_string_equal(undated(f, *find_row(actual, row->case_name, row->pass)), undated(f, *row));
}
