#include "reports/noise.h"

#include "reports/student.h"

#include <math.h>

// Shares of the time. The first stands in for a spread that was not measured. The second is for other load on
// the processor, which changes more slowly than one process follows another.
static const double ASSUMED_GPU_ALLOWANCE = 0.002;
static const double LEAST_CPU_ALLOWANCE = 0.1;
// A pass is read from two timestamps, which tick as coarsely as 1,024 ns. A frame is a mean over many.
static const double PASS_TICK_MS = 0.0011;
static const double FRAME_TICK_MS = 0.000064;
// For a row with an interval but no count of rounds.
static const double ASSUMED_ROUNDS = 10;

static bool depends_on_cpu(const Row *row) {
    return row_is_software(row) || string_equal(row->timer, "cpu") ||
           string_contains_nocase(row->timing_flags, "cpu-bound");
}

// Each of two runs can be off by its spread, and a comparison takes the larger of their allowances.
static double allowance_of(const Row *row) {
    const double between_processes =
        isnan(row->spread_ms) ? row->time_ms * ASSUMED_GPU_ALLOWANCE : 2 * row->spread_ms;
    return depends_on_cpu(row) ? fmax(between_processes, row->time_ms * LEAST_CPU_ALLOWANCE)
                               : between_processes;
}

static Timing timing(const Row *row, double ms, double low, double high) {
    const double freedom = (isnan(row->samples) ? ASSUMED_ROUNDS : row->samples) - 1;
    return (Timing){
        .ms = ms,
        .standard_error = (high - low) / 2 / student_quantile(INTERVAL_TAIL, freedom),
        .freedom = fmax(freedom, 1),
        .allowance = allowance_of(row),
        .tick = row_is_frame(row) ? FRAME_TICK_MS : PASS_TICK_MS,
    };
}

Timing timing_of(const Row *row) {
    return timing(row, row->time_ms, row->time_low_ms, row->time_high_ms);
}

Timing timing_of_decals(const Row *row) {
    return timing(row, row->decal_ms, row->decal_low_ms, row->decal_high_ms);
}

double timing_margin(Timing a, Timing b, double tail) {
    const double first = a.standard_error * a.standard_error;
    const double second = b.standard_error * b.standard_error;
    const double variance = first + second;
    // Welch and Satterthwaite's degrees of freedom.
    const double freedom = variance * variance / (first * first / a.freedom + second * second / b.freedom);
    return student_quantile(tail, freedom) * sqrt(variance) + fmax(a.allowance, b.allowance);
}
