// Times cases in interleaved rounds, so that drift hits them all alike.
#pragma once

#include "harness/measure/playback.h"

typedef struct SamplingRule {
    Timer timer;
    bool times_passes;
    bool software;
    uint32_t fixed_rounds;   // 0 for the stopping rule
    double seconds_per_case; // that the stopping rule may spend
    double slow_percent;     // of synthetic load to add
    // The rounds and the time are shared out among so many processes, one after another; 0 means 1.
    uint32_t process_count;
    uint32_t process; // from 0
} SamplingRule;

typedef struct Series {
    Runner *runner;           // null once it has failed
    double earlier_ms;        // a frame's time in the processes before this one
    uint32_t timeline_frames; // if each round is to play them all; else 0
    uint32_t frames;          // in each burst
    Reading *rounds;
    size_t round_count;
    double prepare_ms; // the CPU's work for one frame, before submission; only the first process times it
    bool settled;      // warm-up ended because its times had settled
    FrameTimes *plays; // of each round, one after another
    Invocations invocations; // of those frames that were counted
} Series;

typedef struct SamplingHooks {
    void *context;
    // Called before each piece of work for a series.
    void (*starting)(void *context, size_t series);
    // The series is then left out. False ends all sampling.
    bool (*failed)(void *context, size_t series, const Error *error);
} SamplingHooks;

bool sample_in_rounds(Arena *arena, const SamplingRule *rule, const SamplingHooks *hooks, Series *series,
                      size_t count);
