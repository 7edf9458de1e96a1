#include "reports/gate/print.h"

#include "reports/escape.h"
#include "reports/gate/ratio.h"
#include "reports/grid.h"
#include "reports/index.h"
#include "reports/junit.h"

#include <math.h>

// GitHub refuses a comment of more than 65,536 characters.
enum { MAX_MARKDOWN_ROWS = 100, MAX_MARKDOWN_NOTE_BYTES = 300 };

static const char LEGEND[] = "Changes are in frame time, with a 95% interval. 'detectable' is the smallest "
                             "slowdown that would have failed, given the threshold and the noise.";

static const char *percent(Arena *arena, double value) {
    return isfinite(value) ? string_format(arena, "%+.2f%%", value) : "";
}

static const char *interval(Arena *arena, const Change *change) {
    return isfinite(change->low) ? string_format(arena, "%+.2f to %+.2f%%", change->low, change->high) : "";
}

static const char *moved_pass(Arena *arena, const Change *change) {
    if (!change->pass)
        return "";
    return string_format(arena, "%s %s (%s -> %s ms)", change->pass, percent(arena, change->percent),
                         figure(arena, change->base_ms), figure(arena, change->new_ms));
}

// Each flag of a case's rows, once.
static const char *case_flags(Arena *arena, const Case *item) {
    Strings words = {0};
    for (size_t i = 0; item && i <= item->pass_count; i++)
        string_split(arena, (i == 0 ? item->frame : item->passes[i - 1])->timing_flags, ' ', &words);
    Index seen = {.arena = arena};
    Text flags = {.arena = arena};
    for (size_t i = 0; i < words.count; i++) {
        const size_t known = seen.count;
        if (words.items[i][0] && index_add(&seen, KEY(words.items[i])) == known)
            text_add_item(&flags, " ", "%s", words.items[i]);
    }
    return text_string(&flags);
}

static const char *timing_flags(Arena *arena, const Judgement *item) {
    const char *base = case_flags(arena, item->base);
    const char *next = case_flags(arena, item->next);
    if (base[0] && string_equal(base, next))
        return string_format(arena, "both: %s", base);
    Text flags = {.arena = arena};
    if (base[0])
        text_add(&flags, "base: %s", base);
    if (next[0])
        text_add_item(&flags, "; ", "new: %s", next);
    return text_string(&flags);
}

static bool spans_devices(const Comparison *comparison) {
    for (size_t i = 1; i < comparison->count; i++)
        if (!string_equal(judgement_row(&comparison->items[i])->gpu, judgement_row(comparison->items)->gpu))
            return true;
    return false;
}

// The cases with verdicts from `worst` to `best`, in that order.
typedef struct Listing {
    Verdict worst, best;
    size_t max_rows;
    size_t max_note_bytes;
} Listing;

static const char *shortened(Arena *arena, const Text *notes, size_t length) {
    if (notes->length <= length)
        return text_string(notes);
    while (length > 0 && notes->bytes[length] != ' ')
        length--;
    return string_format(arena, "%.*s ...", (int)length, notes->bytes);
}

// Returns how many cases did not fit. Cases with nothing to show but "same" are never listed.
static size_t list_cases(const Comparison *comparison, Listing listing, Grid *grid) {
    Arena *arena = grid->arena;
    const bool name_devices = spans_devices(comparison);
    const bool is_gate = !comparison_spans_targets(comparison);
    grid->alignment = "lllrrrrrlll";
    grid_add_all(grid, KEY("device", "case", "verdict", "base ms", "new ms", "change", "interval",
                           "detectable", "flags", "pass that moved", "notes"));
    size_t rows = 0;
    for (Verdict verdict = listing.worst; verdict <= listing.best; verdict++) {
        for (const Judgement *item = comparison->items; item < comparison->items + comparison->count;
             item++) {
            const Change *frame = &item->frame;
            const bool dull = verdict == VERDICT_SAME && isnan(frame->new_ms) && item->notes.length == 0;
            if (item->verdict != verdict || dull || ++rows > listing.max_rows)
                continue;
            grid_add_all(grid,
                         KEY(name_devices ? judgement_row(item)->gpu : "", judgement_row(item)->case_name,
                             verdict_name(verdict), figure(arena, frame->base_ms),
                             figure(arena, frame->new_ms), percent(arena, frame->percent),
                             interval(arena, frame), is_gate ? percent(arena, frame->detectable) : "",
                             timing_flags(arena, item), moved_pass(arena, &item->moved),
                             shortened(arena, &item->notes, listing.max_note_bytes)));
        }
    }
    return rows - MIN(rows, listing.max_rows);
}

static const char *outcome(Arena *arena, const Comparison *comparison) {
    if (comparison_spans_targets(comparison))
        return string_format(arena, "The new run against the base: %s", comparison_totals(arena, comparison));
    return string_format(arena, "The gate %s: %s", comparison_passes(comparison) ? "passes" : "fails",
                         comparison_totals(arena, comparison));
}

static bool has_times(const Comparison *comparison) {
    for (size_t i = 0; i < comparison->count; i++)
        if (!isnan(comparison->items[i].frame.percent))
            return true;
    return false;
}

static const char *closing_remark(const Comparison *comparison) {
    if (comparison_spans_targets(comparison) && comparison_ratio(comparison).cases > 0)
        return has_times(comparison) ? "Changes are in frame time, with a 95% interval."
                                     : "The timers differ, so times enter the overall ratio but no verdict.";
    return has_times(comparison) ? LEGEND : "No times were compared: statuses and exact metrics decide.";
}

void comparison_print(const Comparison *comparison, const char *explanation, Text *out) {
    Grid grid = {out->arena};
    list_cases(comparison, (Listing){VERDICT_FAILED, VERDICT_SAME, SIZE_MAX, SIZE_MAX}, &grid);
    grid_print(&grid, out);
    text_add_item(out, "\n", "%s\n", closing_remark(comparison));
    for (size_t i = 0; i < comparison->causes.count; i++)
        text_add(out, "A likely cause of any change: %s.\n",
                 escape_terminal(out->arena, comparison->causes.items[i]));
    for (size_t i = 0; i < comparison->warnings.count; i++)
        text_add(out, "Warning: %s.\n", escape_terminal(out->arena, comparison->warnings.items[i]));
    text_add(out, "%s%s.\n", explanation, outcome(out->arena, comparison));
    if (explanation[0] || comparison_spans_targets(comparison))
        text_add(out, "%s.\n",
                 escape_terminal(out->arena, comparison_ratio_sentence(out->arena, comparison)));
}

static void markdown_table(const Comparison *comparison, Verdict worst, Verdict best, Text *out) {
    Grid grid = {out->arena};
    const size_t more =
        list_cases(comparison, (Listing){worst, best, MAX_MARKDOWN_ROWS, MAX_MARKDOWN_NOTE_BYTES}, &grid);
    grid_print_markdown(&grid, out);
    if (more > 0)
        text_add(out, "\nAnd %zu more.\n", more);
}

void comparison_print_markdown(const Comparison *comparison, Text *out) {
    text_add(out, "### decalbench\n\n**%s.**\n\n", outcome(out->arena, comparison));
    if (comparison_spans_targets(comparison))
        text_add(out, "%s.\n\n",
                 escape_markdown(out->arena, comparison_ratio_sentence(out->arena, comparison)));
    for (size_t i = 0; i < comparison->warnings.count; i++)
        text_add(out, "**Warning:** %s.\n\n", escape_markdown(out->arena, comparison->warnings.items[i]));
    for (size_t i = 0; i < comparison->causes.count; i++)
        text_add(out, "A likely cause of any change: %s.\n\n",
                 escape_markdown(out->arena, comparison->causes.items[i]));
    markdown_table(comparison, VERDICT_FAILED, VERDICT_LEFT_OUT, out);
    if (comparison->totals[VERDICT_SAME] > 0 && has_times(comparison)) {
        text_add(out, "\n<details><summary>Unchanged cases</summary>\n\n");
        markdown_table(comparison, VERDICT_SAME, VERDICT_SAME, out);
        text_add(out, "\n</details>\n");
    }
    text_add(out, "\n%s\n", closing_remark(comparison));
}

static const char *junit_message(Arena *arena, const Judgement *item) {
    Text text = {.arena = arena};
    text_add(&text, "%s", verdict_name(item->verdict));
    if (isfinite(item->frame.detectable))
        text_add(&text, "; frame %s (%s), detectable %s", percent(arena, item->frame.percent),
                 interval(arena, &item->frame), percent(arena, item->frame.detectable));
    const char *flags = timing_flags(arena, item);
    if (flags[0])
        text_add(&text, "; flags in %s", flags);
    if (item->moved.pass)
        text_add(&text, "; %s", moved_pass(arena, &item->moved));
    if (item->notes.length > 0)
        text_add(&text, "; %s", item->notes.bytes);
    return text.bytes;
}

bool comparison_write_junit(const Comparison *comparison, const char *path, Error *error) {
    Arena scratch = {0};
    JunitTest *tests = ARENA_NEW(&scratch, JunitTest, comparison->count);
    for (size_t i = 0; i < comparison->count; i++) {
        const Judgement *item = &comparison->items[i];
        const bool undecided = item->verdict == VERDICT_INCONCLUSIVE || item->verdict == VERDICT_LEFT_OUT;
        tests[i] = (JunitTest){judgement_row(item)->gpu, judgement_row(item)->case_name,
                               undecided ? JUNIT_SKIPPED : JUNIT_PASSED, junit_message(&scratch, item)};
        if (verdict_fails(item->verdict, comparison->strict))
            tests[i].result = JUNIT_FAILURE;
    }
    const bool written = junit_write_tests(path, "decalbench compare", tests, comparison->count, error);
    arena_free(&scratch);
    return written;
}
