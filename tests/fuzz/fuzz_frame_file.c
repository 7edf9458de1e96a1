// Any bytes as a frame file: read, planned, costed on each kind of tiler, and written back to the same cost.
#include "fuzz.h"

#include "harness/render/plan/plan_text.h"
#include "harness/tiler/bandwidth_text.h"
#include "harness/tiler/frame_file.h"

#include <stdlib.h>
#include <string.h>

static void cost_and_write_back(Arena *arena, const FrameFile *file, const Plan *plan) {
    static const char *const tilers[] = {"mali-128", "powervr-128", "adreno-610", "immediate"};
    Error error;
    json_t *json = frame_to_json(&plan->frame);
    char *written = json_dumps(json, 0);
    json_decref(json);
    FrameFile *again = ARENA_NEW(arena, FrameFile, 1);
    Plan *replanned = ARENA_NEW(arena, Plan, 1);
    if (!written || !frame_file_parse(arena, "written.json", written, strlen(written), again, &error) ||
        !plan_make(arena, &again->frame, replanned, &error))
        abort();
    free(written);
    Text text = {.arena = arena};
    plan_describe(plan, &text);
    for (size_t i = 0; i < COUNT_OF(tilers); i++) {
        Tiler tiler;
        if (!tiler_find(arena, tilers[i], &tiler, &error) ||
            !string_equal(bandwidth_csv(arena, plan, &tiler), bandwidth_csv(arena, replanned, &tiler)))
            abort();
        bandwidth_describe(plan, &tiler, file->work, &text);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Error error;
    FrameFile *file = ARENA_NEW(&arena, FrameFile, 1);
    Plan *plan = ARENA_NEW(&arena, Plan, 1);
    if (frame_file_parse(&arena, "frame.json", (const char *)data, size, file, &error) &&
        plan_make(&arena, &file->frame, plan, &error))
        cost_and_write_back(&arena, file, plan);
    arena_free(&arena);
    return 0;
}
