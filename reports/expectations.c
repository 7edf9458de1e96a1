#include "reports/expectations.h"

#include "base/file.h"
#include "base/table.h"
#include "reports/escape.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>

// A suggested row leaves this much room above the failure that it was written for.
#define BAD_PIXELS_ROOM 2.0
#define FLIP_ROOM 1.25

enum { CASE, DEVICE, DRIVER, EXPECT, REASON, MAX_BAD_PIXELS, MAX_FLIP, COLUMN_COUNT };
static const char *const column_names[] = {"case",   "device",         "driver",   "expect",
                                           "reason", "max_bad_pixels", "max_flip", NULL};
static const char *const expect_names[] = {"fail", "crash", "timeout", "flaky", "skip"};

static const char *glob_at(const Table *table, size_t row, size_t column) {
    const char *glob = table_text(table, row, column);
    return glob[0] ? glob : "*";
}

static bool parse_limit(const Table *table, size_t row, size_t column, double *limit, Error *error) {
    *limit = NAN;
    if (column == TABLE_ABSENT)
        return true;
    if (!table_number(table, row, column, limit, error))
        return false;
    if (!(*limit < 0))
        return true;
    (void)FAIL(error, "is negative; leave it empty for no limit");
    return table_locate(table, row, column, error);
}

static bool parse_row(Arena *arena, const Table *table, size_t row, const size_t *places, Expectation *parsed,
                      Error *error) {
    char *word = string_format(arena, "%s", table_text(table, row, places[EXPECT]));
    for (char *c = word; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    size_t expect = 0;
    if (!name_find("value", word, expect_names, COUNT_OF(expect_names), &expect, error))
        return table_locate(table, row, places[EXPECT], error);
    *parsed = (Expectation){table_text(table, row, places[CASE]), glob_at(table, row, places[DEVICE]),
                            glob_at(table, row, places[DRIVER]), (Expect)expect,
                            table_text(table, row, places[REASON])};
    if (parsed->case_name[0])
        return parse_limit(table, row, places[MAX_BAD_PIXELS], &parsed->max_bad_pixels, error) &&
               parse_limit(table, row, places[MAX_FLIP], &parsed->max_flip, error);
    error_set(error, ERROR_INPUT, "is empty; write * to mean every case");
    return table_locate(table, row, places[CASE], error);
}

bool expectations_parse(Arena *arena, const char *path, const char *bytes, size_t length,
                        Expectations *expectations, Error *error) {
    static const char *const required[] = {"case", "expect", NULL};
    Table table;
    if (!table_parse(arena, path, bytes, length, required, &table, error))
        return false;
    size_t places[COLUMN_COUNT];
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        places[i] = table_column(&table, column_names[i]);
    // Further columns are the user's own, unless one may be a misspelling that would widen the match.
    if ((places[DEVICE] == TABLE_ABSENT || places[DRIVER] == TABLE_ABSENT) &&
        !table_check_columns(&table, column_names, COLUMN_COUNT, error))
        return false;
    for (size_t row = 0; row < table.count; row++) {
        Expectation parsed = {0};
        if (!parse_row(arena, &table, row, places, &parsed, error))
            return false;
        ARENA_PUSH(arena, expectations->items, expectations->count, parsed);
    }
    return true;
}

bool expectations_read(Arena *arena, const char *path, Expectations *expectations, Error *error) {
    Text contents = {.arena = arena};
    return file_read(path, TABLE_MAX_BYTES, &contents, error) &&
           expectations_parse(arena, path, contents.bytes, contents.length, expectations, error);
}

const Expectation *expectations_find(Expectations expectations, const Row *row) {
    for (size_t i = expectations.count; i-- > 0;) {
        const Expectation *item = &expectations.items[i];
        if (string_matches_glob(row->case_name, item->case_name) &&
            string_matches_glob(row->driver, item->driver) &&
            (string_matches_glob(row->device, item->device) ||
             string_matches_glob(row->device_id, item->device)))
            return item;
    }
    return NULL;
}

// The expectation that names this failure; false if the status is no such failure.
static bool expect_for(Status status, Expect *expect) {
    *expect = status == STATUS_CRASH ? EXPECT_CRASH : status == STATUS_TIMEOUT ? EXPECT_TIMEOUT : EXPECT_FAIL;
    return status == STATUS_FAIL || status == STATUS_CRASH || status == STATUS_TIMEOUT;
}

static bool exceeds_limits(const Expectation *expectation, const Row *frame) {
    if (isnan(expectation->max_bad_pixels) && isnan(expectation->max_flip))
        return false;
    // A failure that left no image to measure is another one than a row with limits describes, unless that
    // allows no bad pixel.
    if (isnan(frame->bad_pixels))
        return expectation->expect == EXPECT_FLAKY ||
               (expectation->expect == EXPECT_FAIL && expectation->max_bad_pixels != 0);
    return frame->bad_pixels > expectation->max_bad_pixels || frame->flip > expectation->max_flip;
}

static Status expected_status(const Expectation *expectation, const Row *frame) {
    const Status status = frame->status;
    if (expectation->expect == EXPECT_SKIP)
        return STATUS_SKIP;
    const bool flaky = expectation->expect == EXPECT_FLAKY;
    Expect met;
    if (expect_for(status, &met))
        return (flaky || met == expectation->expect) && !exceeds_limits(expectation, frame) ? STATUS_XFAIL
                                                                                            : status;
    // An unchecked case has shown that it runs, but nothing about its image.
    const bool disproved =
        status == STATUS_PASS || (status == STATUS_UNCHECKED && expectation->expect != EXPECT_FAIL);
    return disproved && !flaky ? STATUS_XPASS : status;
}

static void apply_to_case(Arena *arena, const Expectation *expectation, Row *first, Row *frame) {
    const Status status = expected_status(expectation, frame);
    const bool worse = status == STATUS_FAIL && exceeds_limits(expectation, frame);
    for (Row *row = first; row <= frame; row++)
        row->status = status;
    const char *remark = string_format(arena, "%sexpected %s%s%s", worse ? "past the limits of the " : "",
                                       expect_names[expectation->expect], expectation->reason[0] ? ": " : "",
                                       expectation->reason);
    if (!string_contains_nocase(frame->note, remark))
        frame->note = string_format(arena, "%s%s%s", frame->note, frame->note[0] ? "; " : "", remark);
}

void expectations_apply(Arena *arena, Expectations expectations, Rows rows) {
    size_t first = 0;
    for (size_t i = 0; i < rows.count; i++) {
        if (!row_is_frame(&rows.items[i]))
            continue;
        const Expectation *expectation = expectations_find(expectations, &rows.items[i]);
        if (expectation)
            apply_to_case(arena, expectation, &rows.items[first], &rows.items[i]);
        first = i + 1;
    }
    assert(first == rows.count);
}

static const char *limit_text(Arena *arena, double limit) {
    return isnan(limit) ? "" : string_format(arena, "%.10g", limit);
}

static void add_expectation(TableWriter *writer, const Expectation *item) {
    table_add_row(writer, (const char *const[]){item->case_name, item->device, item->driver,
                                                expect_names[item->expect], item->reason,
                                                limit_text(writer->text.arena, item->max_bad_pixels),
                                                limit_text(writer->text.arena, item->max_flip), NULL});
}

// Whether the entry matches some case that passed, and none that failed as expected.
static bool is_stale(const Expectation *item, Rows rows) {
    Expectation copy = *item;
    bool stale = false;
    for (size_t i = 0; i < rows.count; i++) {
        const Status status = rows.items[i].status;
        if ((status != STATUS_XFAIL && status != STATUS_XPASS) ||
            !expectations_find((Expectations){&copy, 1}, &rows.items[i]))
            continue;
        if (status == STATUS_XFAIL)
            return false;
        stale = item->expect != EXPECT_FLAKY && item->expect != EXPECT_SKIP;
    }
    return stale;
}

bool expectations_suggest(const char *path, Expectations expectations, Rows rows, Error *error) {
    Arena scratch = {0};
    Expectations kept = {0};
    for (size_t i = 0; i < expectations.count; i++)
        if (!is_stale(&expectations.items[i], rows))
            ARENA_PUSH(&scratch, kept.items, kept.count, expectations.items[i]);
    TableWriter writer = {.text = {.arena = &scratch}};
    table_add_row(&writer, column_names);
    for (size_t i = 0; i < kept.count; i++)
        add_expectation(&writer, &kept.items[i]);
    for (size_t i = 0; i < rows.count; i++) {
        const Row *row = &rows.items[i];
        if (!row_is_frame(row) || !status_fails_run(row->status))
            continue;
        Expectation added = {escape_glob(&scratch, row->case_name),
                             escape_glob(&scratch, row->device_id),
                             escape_glob(&scratch, row->driver),
                             .reason = row->note,
                             .max_bad_pixels = NAN,
                             .max_flip = NAN};
        if (!expect_for(row->status, &added.expect)) {
            if (!expectations_find(kept, row))
                continue;
            added.expect = EXPECT_FLAKY;
            added.reason = "passes, although an entry above expects it to fail";
        }
        if (added.expect == EXPECT_FAIL || added.expect == EXPECT_FLAKY)
            added.max_bad_pixels = row->bad_pixels > 0 ? BAD_PIXELS_ROOM * row->bad_pixels : 0;
        if (row->bad_pixels > 0)
            added.max_flip = ceil(FLIP_ROOM * row->flip * 1e6) / 1e6;
        add_expectation(&writer, &added);
    }
    const bool written = file_write(path, writer.text.bytes, writer.text.length, error);
    arena_free(&scratch);
    return written;
}
