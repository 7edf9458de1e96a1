#include "base/table.h"

#include "base/file.h"
#include "base/table_cell.h"

#include <csv.h>
#include <ctype.h>
#include <jansson.h>
#include <string.h>

enum { MAX_TITLE_ROWS = 50, MAX_NAME_LENGTH = 200 };

// Collects the rows that hold anything, with the lines on which they start.
typedef struct Splitter {
    Arena *arena;
    char *room; // for the cells' text, which is never longer than the file
    const char *cells[TABLE_MAX_COLUMNS];
    size_t cell_count;
    size_t line, row_line;
    size_t overlong_line;
    bool open_quote;
    TableRow *rows;
    size_t count;
} Splitter;

static void on_cell(void *bytes, size_t length, void *context) {
    Splitter *splitter = context;
    if (splitter->cell_count == TABLE_MAX_COLUMNS) {
        if (length > 0)
            splitter->overlong_line = splitter->row_line;
        return;
    }
    if (length > 0)
        memcpy(splitter->room, bytes, length);
    splitter->cells[splitter->cell_count++] = cell_unguarded(splitter->room);
    splitter->room += length + 1;
}

static size_t filled_width(Strings cells) {
    while (cells.count > 0 && cells.items[cells.count - 1][0] == '\0')
        cells.count--;
    return cells.count;
}

static void on_row(int terminator, void *context) {
    (void)terminator;
    Splitter *splitter = context;
    Strings cells = {splitter->cells, splitter->cell_count};
    if (filled_width(cells) > 0) {
        cells.items = arena_copy(splitter->arena, cells.items, cells.count, sizeof *cells.items);
        ARENA_PUSH(splitter->arena, splitter->rows, splitter->count, (TableRow){splitter->row_line, cells});
    }
    splitter->cell_count = 0;
    splitter->row_line = splitter->line + 1;
}

// `text` is terminated. It is fed to libcsv a line at a time, since libcsv does not count lines.
static Splitter *split(Arena *arena, const char *text, char delimiter, size_t max_rows) {
    Splitter *splitter = ARENA_NEW(arena, Splitter, 1);
    *splitter = (Splitter){.arena = arena, .room = ARENA_NEW(arena, char, strlen(text) + 2), .row_line = 1};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_blk_size(&parser, 1 << 20);
    while (*text && splitter->count <= max_rows) {
        size_t length = strcspn(text, "\r\n");
        length += text[length] == '\r';
        length += text[length] == '\n';
        splitter->line++;
        csv_parse(&parser, text, length, on_cell, on_row, splitter);
        text += length;
    }
    // Strict only now: a quote inside a cell is text, but one that is never closed has swallowed rows.
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    splitter->open_quote = csv_fini(&parser, on_cell, on_row, splitter) != 0;
    csv_free(&parser);
    return splitter;
}

static Strings column_names(Arena *arena, Strings cells) {
    Strings names = {ARENA_NEW(arena, const char *, cells.count), filled_width(cells)};
    for (size_t i = 0; i < names.count; i++) {
        char *name =
            string_format(arena, "%.*s", MAX_NAME_LENGTH, cells.items[i] + strspn(cells.items[i], " "));
        for (size_t end = strlen(name); end > 0 && name[end - 1] == ' '; end--)
            name[end - 1] = '\0';
        for (char *c = name; *c; c++)
            *c = (char)(*c == ' ' || *c == '-' ? '_' : tolower((unsigned char)*c));
        names.items[i] = name;
    }
    return names;
}

static size_t index_of(Strings names, const char *name) {
    for (size_t i = 0; i < names.count; i++)
        if (string_equal(names.items[i], name))
            return i;
    return TABLE_ABSENT;
}

typedef struct HeaderGuess {
    char delimiter;
    size_t row, line;
    size_t found;
    const char *missing; // the first required name that it lacks
} HeaderGuess;

static void consider_header(Strings names, const char *const *required, HeaderGuess guess,
                            HeaderGuess *best) {
    for (const char *const *name = required; *name; name++) {
        if (index_of(names, *name) != TABLE_ABSENT)
            guess.found++;
        else if (!guess.missing)
            guess.missing = *name;
    }
    if (guess.found > best->found)
        *best = guess;
}

static bool find_header(const char *text, const char *const *required, HeaderGuess *best, Error *error) {
    Arena scratch = {0};
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
        const Splitter *top = split(&scratch, text, *delimiter, MAX_TITLE_ROWS);
        for (size_t i = 0; i < top->count; i++)
            consider_header(column_names(&scratch, top->rows[i].cells), required,
                            (HeaderGuess){*delimiter, i, top->rows[i].line}, best);
        arena_free(&scratch);
    }
    if (best->found > 0)
        return !best->missing ||
               FAIL(error, "line %zu: the header has no column '%s'", best->line, best->missing);
    Text names = {.arena = &scratch};
    for (const char *const *name = required; *name; name++)
        text_add_item(&names, ", ", "%s", *name);
    error_set(error, ERROR_INPUT,
              "found no header with the columns %s, separated by commas, semicolons or tabs", names.bytes);
    arena_free(&scratch);
    return false;
}

static bool same_cells(Strings a, Strings b) {
    for (size_t i = 0; i < MIN(a.count, b.count); i++)
        if (!string_equal(a.items[i], b.items[i]))
            return false;
    return a.count == b.count;
}

static bool keep_rows(const Splitter *all, size_t header, Table *table, Error *error) {
    table->rows = all->rows + header + 1;
    for (size_t i = header + 1; i < all->count; i++) {
        const TableRow row = all->rows[i];
        if (same_cells(row.cells, all->rows[header].cells))
            continue;
        if (filled_width(row.cells) > table->columns.count)
            return FAIL(error,
                        "line %zu: %zu cells under a header of %zu; a cell that holds '%c' needs quotes",
                        row.line, filled_width(row.cells), table->columns.count, table->delimiter);
        for (size_t j = 0; j < row.cells.count; j++)
            cell_note_marks(row.cells.items[j], table);
        table->rows[table->count++] = row;
    }
    return true;
}

static bool parse_text(Arena *arena, const char *text, const char *const *required, Table *table,
                       Error *error) {
    HeaderGuess header = {0};
    if (!find_header(text, required, &header, error))
        return false;
    const Splitter *all = split(arena, text, header.delimiter, TABLE_MAX_ROWS);
    if (all->count > TABLE_MAX_ROWS)
        return FAIL(error, "more than the limit of %d rows", TABLE_MAX_ROWS);
    if (all->overlong_line)
        return FAIL(error, "line %zu: more than the limit of %d columns", all->overlong_line,
                    TABLE_MAX_COLUMNS);
    if (all->open_quote)
        return FAIL(error, "line %zu: a quote is never closed", all->row_line);
    table->delimiter = header.delimiter;
    table->header_line = header.line;
    table->columns = column_names(arena, all->rows[header.row].cells);
    for (size_t i = 0; i < table->columns.count; i++)
        if (table->columns.items[i][0] && index_of(table->columns, table->columns.items[i]) != i)
            return FAIL(error, "line %zu: two columns are named '%s'", header.line, table->columns.items[i]);
    table->ends_mid_row = !strchr("\r\n", text[strlen(text) - 1]) &&
                          all->rows[all->count - 1].cells.count < table->columns.count;
    return keep_rows(all, header.row, table, error);
}

bool table_parse(Arena *arena, const char *path, const char *bytes, size_t length,
                 const char *const *required, Table *table, Error *error) {
    static const char byte_order_mark[] = "\uFEFF";
    *table = (Table){.path = path};
    json_t *checked = json_stringn(length > 0 ? bytes : "", length); // null unless it is UTF-8
    const char *text = json_string_value(checked);
    bool parsed = (text && strlen(text) == length) || FAIL(error, "not UTF-8 text; save it as CSV in UTF-8");
    if (parsed && string_starts_with(text, byte_order_mark))
        text += strlen(byte_order_mark);
    parsed = parsed && parse_text(arena, text, required, table, error);
    json_decref(checked);
    return parsed || FAIL_IN(error, "%s", path);
}

bool table_read(Arena *arena, const char *path, const char *const *required, Table *table, Error *error) {
    Arena scratch = {0};
    Text contents = {.arena = &scratch};
    const bool read = file_read(path, TABLE_MAX_BYTES, &contents, error) &&
                      table_parse(arena, path, contents.bytes, contents.length, required, table, error);
    arena_free(&scratch);
    return read;
}

size_t table_column(const Table *table, const char *name) {
    return index_of(table->columns, name);
}

bool table_check_columns(const Table *table, const char *const *known, size_t count, Error *error) {
    for (size_t i = 0; i < table->columns.count; i++)
        if (table->columns.items[i][0] &&
            !name_find("column", table->columns.items[i], known, count, NULL, error))
            return FAIL_IN(error, "%s: line %zu", table->path, table->header_line);
    return true;
}

const char *table_text(const Table *table, size_t row, size_t column) {
    const Strings cells = table->rows[row].cells;
    return column < cells.count ? cells.items[column] : "";
}

bool table_locate(const Table *table, size_t row, size_t column, Error *error) {
    if (column < table->columns.count)
        error_locate(error, "%s", table->columns.items[column]);
    return FAIL_IN(error, "%s: line %zu", table->path, table->rows[row].line);
}
