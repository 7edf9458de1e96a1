#include "reports/score.h"

#include "reports/escape.h"
#include "reports/grid.h"
#include "reports/json_output.h"
#include "reports/problems.h"

#include <math.h>
#include <string.h>

enum { MAX_NAMED_CASES = 3 };

// A loop that falls further behind than this shows throttling, as a step of 3% within a run does.
static const double LEAST_STABILITY = 0.97;

const ScorePart score_parts[SCORE_PART_COUNT] = {{"dbuffer", {"dbuffer-forward", "dbuffer-deferred"}},
                                                 {"deferred", {"deferred", "mobile-deferred"}},
                                                 {"forward", {"forward", "clustered"}},
                                                 {"mobile", {"mobile", "mobile-lightmap"}}};
const char *const score_scenes[] = {"street", "overdraw", "swarm", "night", NULL};

#define PROBLEM(score, ...) \
    ARENA_PUSH(arena, (score)->problems.items, (score)->problems.count, string_format(arena, __VA_ARGS__))

static const Row *find_case(Rows rows, const char *scene, const char *technique) {
    for (const Row *row = rows.items; row < rows.items + rows.count; row++)
        if (row_is_frame(row) && string_equal(row->scene, scene) && string_equal(row_variant(row), technique))
            return row;
    return NULL;
}

// The logarithm of its frames a second. Cases that did not pass are counted, and the first few named.
static double log_rate(Arena *arena, Rows rows, const char *scene, const char *technique, size_t *unpassed,
                       Score *score) {
    const Row *row = find_case(rows, scene, technique);
    if (!row) {
        if (++*unpassed <= MAX_NAMED_CASES)
            PROBLEM(score, "%s on %s is missing", technique, scene);
        return NAN;
    }
    score->row = row;
    if (row->status != STATUS_PASS && ++*unpassed <= MAX_NAMED_CASES)
        PROBLEM(score, "%s: %s: %.*s", row->case_name, status_name(row->status), (int)strcspn(row->note, ";"),
                row->note);
    return status_is_valid(row->status) ? log(1000 / row->time_ms) : NAN;
}

Score score_of_rows(Arena *arena, Rows rows) {
    Score score = {.problems = rows_find_problems(arena, rows)};
    double sum = 0;
    size_t unpassed = 0;
    for (size_t part = 0; part < SCORE_PART_COUNT; part++) {
        double part_sum = 0;
        double cases = 0;
        for (const char *const *scene = score_scenes; *scene; scene++) {
            for (size_t i = 0; i < SCORE_PART_TECHNIQUES; i++)
                part_sum += log_rate(arena, rows, *scene, score_parts[part].techniques[i], &unpassed, &score);
            cases += SCORE_PART_TECHNIQUES;
        }
        score.parts[part] = exp(part_sum / cases);
        sum += part_sum / cases;
    }
    if (unpassed > MAX_NAMED_CASES)
        PROBLEM(&score, "%zu more cases did not pass", unpassed - MAX_NAMED_CASES);
    score.value = exp(sum / SCORE_PART_COUNT);
    ARENA_PUSH(arena, score.loops, score.loop_count, score.value);
    if (score.row && (score.row->width != SCORE_WIDTH || score.row->height != SCORE_HEIGHT))
        PROBLEM(&score, "the size is %.0fx%.0f, not %dx%d", score.row->width, score.row->height, SCORE_WIDTH,
                SCORE_HEIGHT);
    return score;
}

double score_stability(const Score *score) {
    double worst = INFINITY;
    double best = 0;
    for (size_t i = 0; i < score->loop_count; i++) {
        worst = fmin(worst, score->loops[i]);
        best = fmax(best, score->loops[i]);
    }
    return score->loop_count > 1 && !isnan(score->value) ? worst / best : NAN;
}

void score_add_loop(Arena *arena, Score *score, const Score *loop) {
    const bool was_stable = !(score_stability(score) < LEAST_STABILITY);
    ARENA_PUSH(arena, score->loops, score->loop_count, loop->value);
    for (size_t i = 0; i < loop->problems.count; i++) {
        bool known = false;
        for (size_t j = 0; j < score->problems.count; j++)
            known |= string_equal(score->problems.items[j], loop->problems.items[i]);
        if (!known)
            PROBLEM(score, "in loop %zu, %s", score->loop_count, loop->problems.items[i]);
    }
    if (isnan(loop->value))
        score->value = NAN;
    if (was_stable && score_stability(score) < LEAST_STABILITY)
        PROBLEM(score, "the device does not hold its speed: by loop %zu, loops differ by over %.0f%%",
                score->loop_count, 100 * (1 - LEAST_STABILITY));
}

void score_print(const Score *score, Text *out) {
    Arena *arena = out->arena;
    if (score->row)
        text_add(out, "%s, %s, %s\n", escape_terminal(arena, score->row->device), score->row->backend,
                 escape_terminal(arena, score->row->driver));
    text_add(out, "Score: %s (version %d; frames a second, as a geometric mean)\n",
             isnan(score->value) ? "none" : figure(arena, score->value), SCORE_VERSION);
    for (size_t i = 0; i < SCORE_PART_COUNT; i++)
        text_add(out, "  %-9s %s\n", score_parts[i].name,
                 isnan(score->parts[i]) ? "none" : figure(arena, score->parts[i]));
    if (!isnan(score_stability(score))) {
        text_add(out,
                 "Stability: %.2f%%, the worst loop over the best. Loops:", 100 * score_stability(score));
        for (size_t i = 0; i < score->loop_count; i++)
            text_add(out, " %s", figure(arena, score->loops[i]));
        text_add(out, "\n");
    }
    text_add(out, score->problems.count == 0 ? "The score is valid.\n" : "The score is NOT valid:\n");
    for (size_t i = 0; i < score->problems.count; i++)
        text_add(out, "  %s\n", escape_terminal(arena, score->problems.items[i]));
}

void score_print_json(const Score *score, Text *out) {
    json_t *parts = json_object();
    for (size_t i = 0; i < SCORE_PART_COUNT; i++)
        json_object_set_new(parts, score_parts[i].name, json_figure(score->parts[i]));
    json_t *loops = json_array();
    for (size_t i = 0; i < score->loop_count; i++)
        json_array_append_new(loops, json_figure(score->loops[i]));
    const Row row = score->row ? *score->row : row_blank();
    json_print(json_pack("{si so sb so so so so ss ss ss ss}", "score_version", SCORE_VERSION, "score",
                         json_figure(score->value), "valid", score->problems.count == 0, "problems",
                         json_strings(score->problems), "stability", json_figure(score_stability(score)),
                         "parts", parts, "loops", loops, "device_id", row.device_id, "backend", row.backend,
                         "driver", row.driver, "label", row.label),
               out);
}
