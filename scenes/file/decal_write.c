#include "scenes/file/decal_write.h"

#include "base/file.h"
#include "base/table.h"
#include "scenes/file/decals.h"

#include <assert.h>
#include <cglm/struct.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

double float_rounded(float number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.7g", number);
    return strtod(digits, NULL);
}

static json_t *json_from_floats(const float *floats, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_real(float_rounded(floats[i])));
    return array;
}

json_t *json_from_vector(vec3s vector) {
    return json_from_floats(vector.raw, 3);
}

// A mirrored box has a negative x in its scale.
static versors rotation_of(const Decal *decal, vec3s *scale) {
    const float sign =
        glms_vec3_dot(glms_vec3_cross(decal->axes[0], decal->axes[1]), decal->axes[2]) < 0 ? -1 : 1;
    *scale = VEC3(sign * decal->size.x, decal->size.y, decal->size.z);
    return glms_mat3_quat(
        (mat3s){.col = {glms_vec3_scale(decal->axes[0], sign), decal->axes[1], decal->axes[2]}});
}

json_t *json_from_decal_box(const Decal *decal) {
    vec3s scale;
    const versors rotation = rotation_of(decal, &scale);
    return json_pack("{so so so}", "position", json_from_vector(decal->position), "rotation",
                     json_from_floats(rotation.raw, 4), "scale", json_from_vector(scale));
}

static const char *const box_columns[] = {"x", "y", "z", "qx", "qy", "qz", "qw", "sx", "sy", "sz"};
static const char *const look_columns[] = {DECAL_LOOK_KEYS};

// Empty if they equal `usual`, which may be null.
static const char *numbers_cell(Arena *arena, const float *numbers, const float *usual, size_t count) {
    Text text = {.arena = arena};
    bool differs = !usual;
    for (size_t i = 0; i < count; i++) {
        text_add_item(&text, " ", "%.7g", numbers[i]);
        differs = differs || numbers[i] != usual[i];
    }
    return differs ? text_string(&text) : "";
}

static const char *seconds_cell(Arena *arena, double seconds) {
    return seconds == 0 ? "" : string_format(arena, "%.15g", seconds);
}

static const char *path_cell(Arena *arena, const char *folder, const char *path) {
    if (!path)
        return "";
    return string_starts_with(path, BUILTIN_PREFIX) ? path : path_relative(arena, folder, path);
}

typedef struct LookCells {
    const char *cells[COUNT_OF(look_columns)];
} LookCells;

// In the order of DECAL_LOOK_KEYS.
static LookCells look_cells(Arena *arena, const char *folder, const DecalSource *source) {
    const Decal *decal = &source->decal;
    const Decal usual = DEFAULT_DECAL;
    const MaterialParams *material = &decal->material;
    const char *const cells[] = {
        numbers_cell(arena, decal->velocity.raw, usual.velocity.raw, 3),
        numbers_cell(arena, decal->color.raw, usual.color.raw, 3),
        numbers_cell(arena, &decal->opacity, &usual.opacity, 1),
        numbers_cell(arena, decal->emissive.raw, usual.emissive.raw, 3),
        decal->blend == usual.blend ? "" : decal_blend_names[decal->blend],
        decal->has_material ? numbers_cell(arena, &material->metallic, NULL, 1) : "",
        decal->has_material ? numbers_cell(arena, &material->specular, NULL, 1) : "",
        decal->has_material ? numbers_cell(arena, &material->roughness, NULL, 1) : "",
        numbers_cell(arena, decal->angle_fade, usual.angle_fade, 2),
        numbers_cell(arena, &decal->depth_fade, &usual.depth_fade, 1),
        source->order == 0 ? "" : string_format(arena, "%d", source->order),
        decal->layers == usual.layers ? "" : string_format(arena, "%d", decal->layers),
        path_cell(arena, folder, source->texture),
        path_cell(arena, folder, source->normal_map),
        path_cell(arena, folder, source->material_map),
        numbers_cell(arena, source->region, (const float[])WHOLE_REGION, 4),
        source->nearest ? "nearest" : "",
        numbers_cell(arena, decal->fade_distance, usual.fade_distance, 2),
        seconds_cell(arena, decal->life.spawn),
        seconds_cell(arena, decal->life.lifetime),
        numbers_cell(arena, &decal->life.fade_in, &usual.life.fade_in, 1),
        numbers_cell(arena, &decal->life.fade_out, &usual.life.fade_out, 1),
        source->parent ? source->parent : "",
    };
    static_assert(COUNT_OF(cells) == COUNT_OF(look_columns), "a cell for each key");
    LookCells look;
    memcpy(look.cells, cells, sizeof cells);
    return look;
}

static void add_row(TableWriter *writer, const char *folder, const DecalSource *source, const bool *needed) {
    vec3s scale;
    const versors q = rotation_of(&source->decal, &scale);
    const vec3s p = source->decal.position;
    const float box[COUNT_OF(box_columns)] = {p.x, p.y, p.z, q.x, q.y, q.z, q.w, scale.x, scale.y, scale.z};
    for (size_t i = 0; i < COUNT_OF(box); i++)
        table_add_number(writer, box[i]);
    Arena scratch = {0};
    const LookCells look = look_cells(&scratch, folder, source);
    for (size_t i = 0; i < COUNT_OF(look_columns); i++)
        if (needed[i])
            table_add_text(writer, look.cells[i]);
    table_end_row(writer);
    arena_free(&scratch);
}

bool decal_table_write(const DecalSource *decals, size_t count, const char *path, Error *error) {
    Arena arena = {0};
    const char *folder = path_folder(&arena, path);
    bool needed[COUNT_OF(look_columns)] = {0};
    for (size_t row = 0; row < count; row++) {
        Arena scratch = {0};
        const LookCells look = look_cells(&scratch, folder, &decals[row]);
        for (size_t i = 0; i < COUNT_OF(needed); i++)
            needed[i] |= look.cells[i][0] != '\0';
        arena_free(&scratch);
    }
    TableWriter writer = {.text = {.arena = &arena}};
    for (size_t i = 0; i < COUNT_OF(box_columns); i++)
        table_add_text(&writer, box_columns[i]);
    for (size_t i = 0; i < COUNT_OF(look_columns); i++)
        if (needed[i])
            table_add_text(&writer, look_columns[i]);
    table_end_row(&writer);
    for (size_t row = 0; row < count; row++)
        add_row(&writer, folder, &decals[row], needed);
    const bool written = file_write(path, writer.text.bytes, writer.text.length, error);
    arena_free(&arena);
    return written;
}
