// Tables as people save them, and CSV that a spreadsheet opens safely.
//
// A table is UTF-8, with commas, semicolons or tabs between its cells. Its header is the first row that names
// every required column. A title above it, empty rows and repeats of the header are passed over.
#pragma once

#include "base/text.h"

enum {
    TABLE_MAX_BYTES = 256 << 20,
    TABLE_MAX_ROWS = 2000000,
    TABLE_MAX_COLUMNS = 1024,
    TABLE_ABSENT = TABLE_MAX_COLUMNS, // the index of a column that the table lacks; its cells are empty
};

typedef struct TableRow {
    size_t line;
    Strings cells; // may be fewer than the columns
} TableRow;

// How the table's unambiguous numbers use a point or a comma.
typedef struct MarkUse {
    bool decimal;
    bool grouping;
} MarkUse;

typedef struct Table {
    const char *path;
    size_t header_line;
    Strings columns; // in lower case, with underscores for spaces and hyphens; "" where a name is missing
    TableRow *rows;
    size_t count;
    bool ends_mid_row; // the last row has neither all its cells nor a line end
    char delimiter;
    MarkUse point, comma;
} Table;

// `required` is null-terminated, and holds at least one name. Every error names the file.
bool table_read(Arena *arena, const char *path, const char *const *required, Table *table, Error *error);
// The same for bytes in memory; `path` is for messages.
bool table_parse(Arena *arena, const char *path, const char *bytes, size_t length,
                 const char *const *required, Table *table, Error *error);

size_t table_column(const Table *table, const char *name);
// Refuses a column that is not in `known`, and suggests the nearest. Columns without a name pass.
bool table_check_columns(const Table *table, const char *const *known, size_t count, Error *error);

const char *table_text(const Table *table, size_t row, size_t column);
// A finite number, or NAN for an empty cell. Decimal commas and thousands marks are understood; a value such
// as 1,234 is refused unless the rest of the table shows which is meant. The error names line and column.
bool table_number(const Table *table, size_t row, size_t column, double *number, Error *error);
// Puts the file, line and column (unless TABLE_ABSENT) before the message. Returns false.
bool table_locate(const Table *table, size_t row, size_t column, Error *error);

// Writes RFC 4180 rows: `TableWriter writer = {.text = {.arena = arena}}`.
typedef struct TableWriter {
    Text text;
    bool in_row;
} TableWriter;

// Text that a spreadsheet would take for a formula gets an apostrophe before it, which reading removes.
void table_add_text(TableWriter *writer, const char *cell);
// Whole numbers in full, others to nine significant digits; an empty cell for a number that is not finite.
void table_add_number(TableWriter *writer, double number);
void table_end_row(TableWriter *writer);
// A whole row from a null-terminated list.
void table_add_row(TableWriter *writer, const char *const *cells);
