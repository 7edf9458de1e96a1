#include "harness/conformance/blindness.h"

#include "base/parallel.h"
#include "harness/conformance/blind_cause.h"
#include "harness/conformance/pixel_search.h"
#include "harness/reference/resolve.h"

// A decal is clearly visible if it changes CLEAR_PIXELS by CLEAR_LEVELS. A mistake in all the decals is plain
// at PLAIN_LEVELS. A change under LEAST_LEVELS is too near final rounding to be rejected surely.
enum { CLEAR_PIXELS = 12, CLEAR_LEVELS = 24, PLAIN_LEVELS = 12, LEAST_LEVELS = 4 };
// A trial ends after FIRST_PIXELS if none of them changed plainly. Otherwise it goes on until one is
// rejected.
enum { FIRST_PIXELS = 256, MAX_PIXELS = 8192, MAX_SEARCHES = 96 };
// At most this many decals are dropped, each by itself, from the smallest that is clearly visible to the
// largest.
enum { DROPPED_DECALS = 16 };
// Unseen decals are only noted while they have less than this share of all decals' pixels.
#define UNSEEN_SHARE 0.05

// The pixels that decals touch, grouped by their topmost decal.
typedef struct DecalPixels {
    uint32_t *starts; // one a decal, and one more
    uint32_t *pixels;
} DecalPixels;

static DecalPixels decal_pixels_sort(Arena *arena, const Picture *reference, size_t decal_count) {
    const uint32_t count = reference->image.width * reference->image.height;
    uint32_t *starts = ARENA_NEW(arena, uint32_t, decal_count + 2);
    for (uint32_t pixel = 0; pixel < count; pixel++)
        if (reference->top_decals[pixel] != NO_DECAL)
            starts[reference->top_decals[pixel] + 2]++;
    for (size_t i = 2; i < decal_count + 2; i++)
        starts[i] += starts[i - 1];
    uint32_t *pixels = ARENA_NEW(arena, uint32_t, starts[decal_count + 1]);
    for (uint32_t pixel = 0; pixel < count; pixel++)
        if (reference->top_decals[pixel] != NO_DECAL)
            pixels[starts[reference->top_decals[pixel] + 1]++] = pixel;
    return (DecalPixels){starts, pixels};
}

static IndexList pixels_of(const DecalPixels *sorted, size_t first_decal, size_t end_decal) {
    return (IndexList){sorted->pixels + sorted->starts[first_decal],
                       sorted->starts[end_decal] - sorted->starts[first_decal]};
}

// Visits every pixel once, far from the last: the stride is a prime, and larger than any image.
static uint32_t scattered_pixel(IndexList pixels, size_t turn) {
    return pixels.items[(uint64_t)turn * 2654435761U % pixels.count];
}

// One mutation, tried on the pixels that it may change.
typedef struct Trial {
    Mutation mutation;
    IndexList pixels;
    bool caught, missed;  // neither, if it changes too little to matter
    uint32_t worst_pixel; // the most changed of those that were tried
    int worst_change;
} Trial;

typedef struct Trials {
    const VisibilityBuffer *visibility;
    const Model *model;
    const Picture *reference;
    const Precision *precision;
    Trial *items;
    size_t count;
} Trials;

// Gives how many levels it is from the reference.
static int mutate_pixel(const Trials *trials, Mutation mutation, uint32_t pixel, uint8_t rgba[4]) {
    const uint32_t width = trials->visibility->width;
    resolve_pixel(trials->visibility, trials->model, (int32_t)(pixel % width), (int32_t)(pixel / width),
                  mutation, rgba);
    return level_distance(rgba, &trials->reference->image.rgba[4 * (size_t)pixel]);
}

// A device with the mistake also has its rightful errors, which may pull it back as far as the tolerance
// reaches. So `with_margin`, half of the change must be rejected too.
static bool is_rejected(const Trials *trials, uint32_t pixel, const uint8_t mutant[3], bool with_margin) {
    const uint32_t width = trials->visibility->width;
    uint8_t half[3];
    for (size_t c = 0; c < 3; c++)
        half[c] = (uint8_t)((mutant[c] + trials->reference->image.rgba[4 * (size_t)pixel + c]) / 2);
    return !pixel_is_allowed(trials->visibility, trials->model, trials->precision, (int32_t)(pixel % width),
                             (int32_t)(pixel / width), with_margin ? half : mutant, mutant);
}

static int plain_levels(MutationKind kind) {
    if (kind == MUTATION_NO_DECALS)
        return FINAL_ROUNDING + 1;
    return kind == MUTATION_DROP_DECAL ? CLEAR_LEVELS : PLAIN_LEVELS;
}

static void run_trial(void *context, size_t index) {
    const Trials *trials = context;
    Trial *trial = &trials->items[index];
    size_t tried = 0;
    size_t plain = 0;
    size_t searches = 0;
    while (tried < MIN(trial->pixels.count, plain > 0 ? MAX_PIXELS : FIRST_PIXELS) &&
           searches < MAX_SEARCHES && !trial->caught) {
        const uint32_t pixel = scattered_pixel(trial->pixels, tried++);
        uint8_t mutant[4];
        const int change = mutate_pixel(trials, trial->mutation, pixel, mutant);
        plain += change >= plain_levels(trial->mutation.kind);
        if (change > trial->worst_change) {
            trial->worst_change = change;
            trial->worst_pixel = pixel;
        }
        // Searches are dear, so they go to the pixels that are likeliest to be rejected.
        if (change >= MAX(LEAST_LEVELS, trial->worst_change / 4)) {
            searches++;
            // Where no decal is drawn, none of the decals' errors can pull the pixel back.
            trial->caught = is_rejected(trials, pixel, mutant, trial->mutation.kind != MUTATION_NO_DECALS);
        }
    }
    // The share of plain changes among the pixels that were tried is taken for that among all.
    trial->missed = !trial->caught && plain > 0 && plain * trial->pixels.count >= CLEAR_PIXELS * tried;
}

typedef struct DecalArea {
    uint32_t decal;
    size_t pixels;
} DecalArea;

static int smaller_first(const void *left, const void *right) {
    const DecalArea *a = left;
    const DecalArea *b = right;
    if (a->pixels != b->pixels)
        return a->pixels < b->pixels ? -1 : 1;
    return a->decal < b->decal ? -1 : 1;
}

// The decals that are topmost somewhere, from the smallest.
static size_t decals_by_area(const DecalPixels *sorted, size_t decal_count, DecalArea *areas) {
    size_t count = 0;
    for (uint32_t decal = 0; decal < decal_count; decal++)
        if (pixels_of(sorted, decal, decal + 1).count > 0)
            areas[count++] = (DecalArea){decal, pixels_of(sorted, decal, decal + 1).count};
    qsort(areas, count, sizeof *areas, smaller_first);
    return count;
}

// Gives a place in `areas`, or `count` if no decal shows.
static size_t first_visible(const Trials *trials, const DecalPixels *sorted, const DecalArea *areas,
                            size_t count) {
    size_t best = count;
    size_t most = 0;
    for (size_t i = 0; i < count && most < CLEAR_PIXELS; i++) {
        const IndexList pixels = pixels_of(sorted, areas[i].decal, areas[i].decal + 1);
        if (pixels.count <= most)
            continue;
        size_t clear = 0;
        for (size_t turn = 0;
             turn < MIN(pixels.count, clear > 0 ? MAX_PIXELS : FIRST_PIXELS) && clear < CLEAR_PIXELS;
             turn++) {
            uint8_t mutant[4];
            clear += mutate_pixel(trials, (Mutation){MUTATION_DROP_DECAL, areas[i].decal},
                                  scattered_pixel(pixels, turn), mutant) >= CLEAR_LEVELS;
        }
        if (clear > most) {
            most = clear;
            best = i;
        }
    }
    return best;
}

uint32_t smallest_visible_decal(const VisibilityBuffer *visibility, const Model *model,
                                const Picture *reference) {
    const size_t decal_count = visibility->scene->decal_count;
    Arena scratch = {0};
    const DecalPixels sorted = decal_pixels_sort(&scratch, reference, decal_count);
    DecalArea *areas = ARENA_NEW(&scratch, DecalArea, decal_count);
    const size_t count = decals_by_area(&sorted, decal_count, areas);
    const size_t place = first_visible(&(Trials){visibility, model, reference}, &sorted, areas, count);
    const uint32_t decal = place < count ? areas[place].decal : NO_DECAL;
    arena_free(&scratch);
    return decal;
}

static void plan_trials(Arena *arena, Trials *trials) {
    const size_t decal_count = trials->visibility->scene->decal_count;
    const DecalPixels sorted = decal_pixels_sort(arena, trials->reference, decal_count);
    for (MutationKind kind = MUTATION_NO_DECALS; kind < MUTATION_DROP_DECAL; kind++)
        ARENA_PUSH(arena, trials->items, trials->count, (Trial){{kind}, pixels_of(&sorted, 0, decal_count)});
    DecalArea *areas = ARENA_NEW(arena, DecalArea, decal_count);
    const size_t count = decals_by_area(&sorted, decal_count, areas);
    const size_t first = first_visible(trials, &sorted, areas, count);
    const size_t stride = 1 + (count - first) / DROPPED_DECALS;
    for (size_t i = first; i < count; i += stride)
        ARENA_PUSH(arena, trials->items, trials->count,
                   (Trial){{MUTATION_DROP_DECAL, areas[i].decal},
                           pixels_of(&sorted, areas[i].decal, areas[i].decal + 1)});
}

static const char *describe_miss(Arena *arena, const Trials *trials, const Trial *trial) {
    static const char *const mistakes[] = {[MUTATION_NO_DECALS] = "without them",
                                           [MUTATION_STRAIGHT_ALPHA] = "with a wrong blend",
                                           [MUTATION_REVERSE_ORDER] = "in the wrong order",
                                           [MUTATION_FLIP_V] = "with their textures upside down"};
    const VisibilityBuffer *visibility = trials->visibility;
    Text text = {.arena = arena};
    if (trial->mutation.kind == MUTATION_DROP_DECAL)
        text_add(&text, "the check is blind to decal %u, and could pass without it: ",
                 visibility->scene->decals[trial->mutation.decal].place);
    else
        text_add(&text,
                 "the check is blind to the decals, and could pass %s: ", mistakes[trial->mutation.kind]);
    const SampleLocation at = {visibility, (int32_t)(trial->worst_pixel % visibility->width),
                               (int32_t)(trial->worst_pixel / visibility->width)};
    if (trial->worst_change < PLAIN_LEVELS)
        text_add(&text, "they change the picture by about %d levels at most; raise their opacity or contrast",
                 trial->worst_change);
    else
        explain_blindness(at, trials->model, trials->precision, &text);
    return text.bytes;
}

// Pure white or black hides whatever the decals do, from the reference too.
static bool is_out_of_range(const Image *image, IndexList pixels) {
    for (size_t i = 0; i < pixels.count; i++) {
        const uint8_t *rgb = &image->rgba[4 * (size_t)pixels.items[i]];
        if ((rgb[0] & rgb[1] & rgb[2]) != 255 && (rgb[0] | rgb[1] | rgb[2]) != 0)
            return false;
    }
    return pixels.count >= CLEAR_PIXELS;
}

Blindness blindness_of(Arena *arena, const VisibilityBuffer *visibility, const Model *model,
                       const Precision *precision, const Picture *reference) {
    Blindness blindness = {.note = ""};
    if (reference->counts.decal_pixels == 0)
        return blindness;
    Arena scratch = {0};
    Trials trials = {visibility, model, reference, precision};
    plan_trials(&scratch, &trials);
    parallel_for(trials.count, run_trial, &trials);
    double unseen_pixels = 0;
    const Trial *missed = NULL;
    // Backwards, so that the first trial of a kind has the last word.
    for (size_t i = trials.count; i-- > 0;) {
        const Trial *trial = &trials.items[i];
        blindness.caught[trial->mutation.kind] = trial->caught;
        if (trial->missed) {
            missed = trial;
            unseen_pixels += (double)trial->pixels.count;
        }
    }
    blindness.blind = unseen_pixels >= UNSEEN_SHARE * (double)reference->counts.decal_pixels;
    if (missed)
        blindness.note = describe_miss(arena, &trials, missed);
    else if (!blindness.caught[MUTATION_NO_DECALS] &&
             is_out_of_range(&reference->image, trials.items[0].pixels))
        blindness = (Blindness){true, "the check is blind to the decals, and could pass without them: the "
                                      "picture is pure white or black wherever they lie; change the light"};
    arena_free(&scratch);
    return blindness;
}
