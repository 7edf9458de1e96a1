// Reads a decal table. Each row becomes the JSON of a decal, so that both forms have one meaning and one set
// of checks.
#include "scenes/file/decal_table.h"

#include "base/file.h"
#include "base/table.h"
#include "scenes/file/decals.h"
#include "scenes/hash.h"

#include <ctype.h>
#include <string.h>

// Columns that together give one key.
typedef struct Group {
    const char *key;
    const char *columns[4];
    double fallbacks[4]; // for empty cells; NAN where one must be filled in
} Group;

static const Group groups[] = {
    {"position", {"x", "y", "z"}, {NAN, NAN, NAN}},
    {"rotation", {"rx", "ry", "rz"}, {0, 0, 0}},
    {"rotation", {"qx", "qy", "qz", "qw"}, {NAN, NAN, NAN, NAN}},
    {"scale", {"sx", "sy", "sz"}, {1, 1, 1}},
    {"color", {"r", "g", "b"}, {1, 1, 1}},
    {"velocity", {"vx", "vy", "vz"}, {0, 0, 0}},
};

typedef enum CellKind { CELL_NUMBER, CELL_LIST, CELL_WORD, CELL_TEXT, CELL_REMARK } CellKind;

// A column that is named for its key.
typedef struct Single {
    const char *key;
    CellKind kind;
} Single;

static const Single singles[] = {
    {"opacity", CELL_NUMBER},    {"order", CELL_NUMBER},    {"layers", CELL_NUMBER},
    {"depth_fade", CELL_NUMBER}, {"metallic", CELL_NUMBER}, {"specular", CELL_NUMBER},
    {"roughness", CELL_NUMBER},  {"rotation", CELL_LIST},   {"scale", CELL_LIST},
    {"velocity", CELL_LIST},     {"color", CELL_LIST},      {"emissive", CELL_LIST},
    {"angle_fade", CELL_LIST},   {"blend", CELL_WORD},      {"texture", CELL_TEXT},
    {"normal_map", CELL_TEXT},   {"name", CELL_REMARK},     {"id", CELL_REMARK},
    {"note", CELL_REMARK},       {"notes", CELL_REMARK},    {"material_map", CELL_TEXT},
    {"region", CELL_LIST},       {"filter", CELL_WORD},     {"fade_distance", CELL_LIST},
    {"aim", CELL_LIST},          {"aim_roll", CELL_NUMBER}, {"spawn", CELL_NUMBER},
    {"lifetime", CELL_NUMBER},   {"fade_in", CELL_NUMBER},  {"fade_out", CELL_NUMBER},
    {"parent", CELL_TEXT},
};

typedef struct Columns {
    size_t of_group[COUNT_OF(groups)][4];
    size_t of_single[COUNT_OF(singles)];
} Columns;

typedef struct Row {
    const Table *table;
    size_t index;
    Arena *scratch;
    json_t *decal;
    Error *error;
} Row;

// Exports carry columns of their own, which are passed over. A near miss of one of ours is a mistake.
static bool check_columns(const Table *table, const char *const *known, size_t count, Error *error) {
    for (size_t i = 0; i < table->columns.count; i++) {
        const char *name = table->columns.items[i];
        if (*name == '\0' || name_find("column", name, known, count, NULL, error))
            continue;
        if (strstr(error->message, "did you mean"))
            return FAIL_IN(error, "%s: line %zu", table->path, table->header_line);
        log_warning("%s: left out: %s", table->path, error->message);
    }
    return true;
}

static bool find_columns(const Table *table, Columns *columns, Error *error) {
    const char *known[4 * COUNT_OF(groups) + COUNT_OF(singles)];
    for (size_t i = 0; i < 4 * COUNT_OF(groups); i++) {
        known[i] = groups[i / 4].columns[i % 4];
        columns->of_group[i / 4][i % 4] = known[i] ? table_column(table, known[i]) : TABLE_ABSENT;
    }
    for (size_t i = 0; i < COUNT_OF(singles); i++) {
        known[4 * COUNT_OF(groups) + i] = singles[i].key;
        columns->of_single[i] = table_column(table, singles[i].key);
    }
    return check_columns(table, known, COUNT_OF(known), error);
}

static bool locate(const Row *row, size_t column) {
    return table_locate(row->table, row->index, column, row->error);
}

// Takes over `value`.
static bool set_key(const Row *row, const char *key, size_t column, json_t *value) {
    const bool repeated = json_object_get(row->decal, key) != NULL;
    json_object_set_new(row->decal, key, value);
    if (repeated)
        error_set(row->error, ERROR_INPUT, "other columns of this row give its %s already", key);
    return !repeated || locate(row, column);
}

static bool add_group(const Row *row, const Group *group, const size_t columns[4]) {
    const size_t count = group->columns[3] ? 4 : 3;
    double numbers[4];
    bool given = group == &groups[0] && !json_object_get(row->decal, "aim");
    for (size_t i = 0; i < count; i++) {
        if (!table_number(row->table, row->index, columns[i], &numbers[i], row->error))
            return false;
        given |= !isnan(numbers[i]);
    }
    for (size_t i = 0; i < count && given; i++) {
        numbers[i] = isnan(numbers[i]) ? group->fallbacks[i] : numbers[i];
        if (isnan(numbers[i]))
            return FAIL(row->error, "'%s' needs a number", group->columns[i]) || locate(row, columns[i]);
    }
    return !given || set_key(row, group->key, columns[0], json_numbers(numbers, count));
}

// Numbers in one cell, as in "60 80", "[1, 0, 0]" or "0,5; 0,2; 0". A comma separates them only where nothing
// else does, or at a number's end; any other is a decimal comma.
static bool add_list(const Row *row, const char *key, size_t column) {
    const char *cell = table_text(row->table, row->index, column);
    const char *separators = strpbrk(cell, " ;|") ? " ;|[]()" : ",[]()";
    double numbers[7]; // one more than any key takes
    size_t count = 0;
    for (cell += strspn(cell, separators); *cell && count < COUNT_OF(numbers);
         cell += strspn(cell, separators)) {
        const size_t length = strcspn(cell, separators);
        if (length == 1 && *cell == ',') {
            cell++;
            continue;
        }
        char *piece = string_format(row->scratch, "%.*s", (int)length - (cell[length - 1] == ','), cell);
        char *comma = strchr(piece, ',');
        if (comma)
            *comma = '.';
        if (!string_to_number(piece, -DBL_MAX, DBL_MAX, &numbers[count++], row->error))
            return locate(row, column);
        cell += length;
    }
    return set_key(row, key, column, json_numbers(numbers, count));
}

static bool add_single(const Row *row, const Single *single, size_t column) {
    const char *cell = table_text(row->table, row->index, column);
    if (*cell == '\0' || single->kind == CELL_REMARK || string_equal(cell, "null"))
        return true;
    if (single->kind == CELL_LIST && *cell != '#')
        return add_list(row, single->key, column);
    if (single->kind == CELL_NUMBER) {
        double number = 0;
        return table_number(row->table, row->index, column, &number, row->error) &&
               set_key(row, single->key, column, json_real(number));
    }
    char *text = string_format(row->scratch, "%s", cell);
    for (char *c = text; *c && single->kind == CELL_WORD; c++)
        *c = (char)tolower((unsigned char)*c);
    return set_key(row, single->key, column, json_string_nocheck(text));
}

// Turns the cells of `aim` and `aim_roll` into the object that a scene file has.
static bool nest_aim(const Row *row) {
    const json_t *cell = json_object_get(row->decal, "aim");
    json_t *roll = json_object_get(row->decal, "aim_roll");
    if (!cell)
        return !roll || FAIL(row->error, "the row has no aim to roll") ||
               locate(row, table_column(row->table, "aim_roll"));
    const size_t count = json_array_size(cell);
    if (count != 2 && count != 6)
        return FAIL(row->error, "give two numbers for a place on the screen, or six for two points") ||
               locate(row, table_column(row->table, "aim"));
    double numbers[6];
    for (size_t i = 0; i < count; i++)
        numbers[i] = json_number_value(json_array_get(cell, i));
    json_t *aim = count == 2 ? json_pack("{so}", "screen", json_numbers(numbers, 2))
                             : json_pack("{so so}", "from", json_numbers(numbers, 3), "toward",
                                         json_numbers(numbers + 3, 3));
    if (roll)
        json_object_set(aim, "roll", roll);
    json_object_del(row->decal, "aim_roll");
    json_object_set_new(row->decal, "aim", aim);
    return true;
}

static bool read_row(const Reader *reader, const Table *table, const Columns *columns, size_t index,
                     DecalSource *decal) {
    Arena scratch = {0};
    const Row row = {table, index, &scratch, json_object(), reader->error};
    Json json = {row.decal,
                 .key = string_format(&scratch, "%s: line %zu", table->path, table->rows[index].line)};
    bool read = true;
    for (size_t i = 0; i < COUNT_OF(singles) && read; i++)
        read = add_single(&row, &singles[i], columns->of_single[i]);
    for (size_t i = 0; i < COUNT_OF(groups) && read; i++)
        read = add_group(&row, &groups[i], columns->of_group[i]);
    read = read && nest_aim(&row) && read_decal(reader, json, decal);
    decal->table_line = table->rows[index].line;
    json_release(&json);
    arena_free(&scratch);
    return read;
}

static bool read_rows(Arena *arena, const Table *table, SceneSource *source, Error *error) {
    Columns columns;
    if (!find_columns(table, &columns, error))
        return false;
    if (table->count > MAX_DECALS)
        return FAIL(error, "%s: %zu decals are past the limit of %d", table->path, table->count, MAX_DECALS);
    if (table->ends_mid_row)
        log_warning("%s: the last row is short and has no line end; the file may be truncated", table->path);
    const Reader reader = {arena, path_folder(arena, table->path), error};
    source->decals =
        arena_reserve(arena, source->decals, source->decal_count + table->count, sizeof *source->decals);
    for (size_t i = 0; i < table->count; i++)
        if (!read_row(&reader, table, &columns, i, &source->decals[source->decal_count++]))
            return false;
    return true;
}

bool decal_table_parse(Arena *arena, const char *bytes, size_t length, SceneSource *source, Error *error) {
    static const char *const required[] = {"x", "y", "z", NULL};
    static const char *const required_if_aimed[] = {"aim", NULL};
    Arena scratch = {0};
    Table table;
    Error unused;
    const bool read =
        (table_parse(&scratch, source->decal_table, bytes, length, required, &table, error) ||
         table_parse(&scratch, source->decal_table, bytes, length, required_if_aimed, &table, &unused)) &&
        read_rows(arena, &table, source, error);
    arena_free(&scratch);
    source->scene.source_hash = hash_bytes(source->scene.source_hash, bytes, length);
    return read;
}

bool decal_table_read(Arena *arena, SceneSource *source, Error *error) {
    Arena scratch = {0};
    Text file = {.arena = &scratch};
    const bool read = file_read(source->decal_table, TABLE_MAX_BYTES, &file, error) &&
                      decal_table_parse(arena, text_string(&file), file.length, source, error);
    arena_free(&scratch);
    return read;
}
