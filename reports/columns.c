#include "reports/columns.h"

#include <string.h>

#define FIELD(name, kind) \
    { #name, kind, offsetof(Row, name) }

const Column result_columns[] = {
    {"format", COLUMN_FORMAT, 0},
    FIELD(version, COLUMN_TEXT),
    FIELD(started, COLUMN_TEXT),
    FIELD(label, COLUMN_TEXT),
    FIELD(vendor, COLUMN_TEXT),
    FIELD(device, COLUMN_TEXT),
    FIELD(device_id, COLUMN_TEXT),
    FIELD(device_type, COLUMN_TEXT),
    FIELD(driver, COLUMN_TEXT),
    FIELD(backend, COLUMN_TEXT),
    {"case", COLUMN_TEXT, offsetof(Row, case_name)},
    FIELD(scene, COLUMN_TEXT),
    FIELD(width, COLUMN_AMOUNT),
    FIELD(height, COLUMN_AMOUNT),
    FIELD(decals, COLUMN_AMOUNT),
    FIELD(coverage, COLUMN_AMOUNT),
    FIELD(triangles, COLUMN_AMOUNT),
    FIELD(technique, COLUMN_TEXT),
    FIELD(options, COLUMN_TEXT),
    FIELD(pass, COLUMN_TEXT),
    FIELD(baseline, COLUMN_TEXT),
    FIELD(workload, COLUMN_TEXT),
    FIELD(revision, COLUMN_TEXT),
    FIELD(status, COLUMN_STATUS),
    FIELD(timer, COLUMN_TEXT),
    FIELD(samples, COLUMN_AMOUNT),
    FIELD(time_ms, COLUMN_AMOUNT),
    FIELD(time_low_ms, COLUMN_SIGNED),
    FIELD(time_high_ms, COLUMN_AMOUNT),
    FIELD(timing_flags, COLUMN_TEXT),
    FIELD(decal_ms, COLUMN_SIGNED),
    FIELD(decal_low_ms, COLUMN_SIGNED),
    FIELD(decal_high_ms, COLUMN_SIGNED),
    FIELD(decals_in_view, COLUMN_AMOUNT),
    FIELD(decals_drawn, COLUMN_AMOUNT),
    FIELD(cpu_ms, COLUMN_AMOUNT),
    FIELD(decal_build_ms, COLUMN_AMOUNT),
    FIELD(decal_cache_bytes, COLUMN_AMOUNT),
    FIELD(floor_ms, COLUMN_AMOUNT),
    FIELD(bound_by, COLUMN_TEXT),
    FIELD(vertices, COLUMN_AMOUNT),
    FIELD(vs_invocations, COLUMN_AMOUNT),
    FIELD(fs_invocations, COLUMN_AMOUNT),
    FIELD(load_bytes, COLUMN_AMOUNT),
    FIELD(store_bytes, COLUMN_AMOUNT),
    FIELD(sampled_bytes, COLUMN_AMOUNT),
    FIELD(tiler, COLUMN_TEXT),
    FIELD(geometry_bytes, COLUMN_AMOUNT),
    FIELD(texture_bytes, COLUMN_AMOUNT),
    FIELD(memory_bytes, COLUMN_AMOUNT),
    FIELD(bad_pixels, COLUMN_AMOUNT),
    FIELD(doubt_pixels, COLUMN_AMOUNT),
    FIELD(decal_pixels, COLUMN_AMOUNT),
    FIELD(decal_doubt_pixels, COLUMN_AMOUNT),
    FIELD(flip, COLUMN_AMOUNT),
    FIELD(flip_decals, COLUMN_AMOUNT),
    FIELD(note, COLUMN_TEXT),
    FIELD(pci_id, COLUMN_TEXT),
    FIELD(scene_hash, COLUMN_TEXT),
    FIELD(tile_model, COLUMN_AMOUNT),
    FIELD(shard, COLUMN_AMOUNT),
    FIELD(shard_count, COLUMN_AMOUNT),
    FIELD(planned_cases, COLUMN_AMOUNT),
    FIELD(processes, COLUMN_AMOUNT),
    FIELD(processor, COLUMN_TEXT),
    FIELD(layers, COLUMN_TEXT),
    FIELD(overrides, COLUMN_TEXT),
    FIELD(spread_ms, COLUMN_AMOUNT),
    FIELD(clock_mhz, COLUMN_AMOUNT),
    FIELD(memory_clock_mhz, COLUMN_AMOUNT),
    FIELD(temperature_c, COLUMN_SIGNED),
    FIELD(power_w, COLUMN_AMOUNT),
    FIELD(frames, COLUMN_AMOUNT),
    FIELD(time_p99_ms, COLUMN_AMOUNT),
    FIELD(time_max_ms, COLUMN_AMOUNT),
    FIELD(cpu_max_ms, COLUMN_AMOUNT),
    FIELD(upload_bytes, COLUMN_AMOUNT),
    FIELD(lights, COLUMN_AMOUNT),
};
const size_t result_column_count = COUNT_OF(result_columns);

const Column *column_named(const char *name) {
    for (size_t i = 0; i < result_column_count; i++)
        if (string_equal(result_columns[i].name, name))
            return &result_columns[i];
    return NULL;
}

bool column_is_number(const Column *column) {
    return column->kind == COLUMN_SIGNED || column->kind == COLUMN_AMOUNT;
}

double column_number(const Column *column, const Row *row) {
    return *(const double *)((const char *)row + column->offset);
}

const char *column_text(const Column *column, const Row *row) {
    return *(const char *const *)((const char *)row + column->offset);
}

void column_set_number(const Column *column, Row *row, double number) {
    *(double *)((char *)row + column->offset) = number;
}

void column_set_text(const Column *column, Row *row, const char *text) {
    *(const char **)((char *)row + column->offset) = text;
}
