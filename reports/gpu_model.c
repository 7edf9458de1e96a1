#include "reports/gpu_model.h"

#include "reports/index.h"

#include <ctype.h>
#include <string.h>

// What is unknown is "", and matches anything.
typedef struct GpuModel {
    const char *device_id, *chip, *pci_id;
} GpuModel;

// Trade marks, and the names of drivers and compilers.
static bool names_software(const char *word) {
    static const char *const words[] = {"r",    "tm",  "radv",     "radeonsi", "aco",
                                        "llvm", "nvk", "panfrost", "subzero"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (string_equal(word, words[i]))
            return true;
    return false;
}

// One item of a list in brackets. "LLVM 15.0.7", "6.1.0-13-amd64" and "256 bits" describe the driver.
static void add_chip_words(const char *item, Text *chip) {
    if (string_matches_glob(item, "*[0-9].[0-9]*") || string_ends_with_nocase(item, " bits"))
        return;
    char *lower = string_format(chip->arena, "%s", item);
    for (char *c = lower; *c; c++)
        *c = isalnum((unsigned char)*c) ? (char)tolower((unsigned char)*c) : ' ';
    Strings words = {0};
    string_split(chip->arena, lower, ' ', &words);
    for (size_t i = 0; i < words.count; i++)
        if (words.items[i][0] && !names_software(words.items[i]))
            text_add_item(chip, "-", "%s", words.items[i]);
}

// From the innermost brackets, which are what device_id drops.
static const char *chip_in_name(Arena *arena, const char *name) {
    Text chip = {.arena = arena};
    for (const char *open = strchr(name, '('); open; open = strchr(open + 1, '(')) {
        const int length = (int)strcspn(open + 1, "()");
        Strings items = {0};
        if (open[1 + length] == ')')
            string_split(arena, string_format(arena, "%.*s", length, open + 1), ',', &items);
        for (size_t i = 0; i < items.count; i++)
            add_chip_words(items.items[i], &chip);
    }
    return text_string(&chip);
}

static GpuModel model_of(Arena *arena, const Row *row) {
    return (GpuModel){row->device_id, chip_in_name(arena, row->device), row->pci_id};
}

static bool equal_where_known(const char *a, const char *b) {
    return !a[0] || !b[0] || string_equal(a, b);
}

static bool models_match(GpuModel a, GpuModel b) {
    return string_equal(a.device_id, b.device_id) && equal_where_known(a.chip, b.chip) &&
           equal_where_known(a.pci_id, b.pci_id);
}

static const char *describe(Arena *arena, GpuModel model) {
    if (!model.chip[0] && !model.pci_id[0])
        return model.device_id;
    return string_format(arena, "%s (%s%s%s)", model.device_id, model.chip,
                         model.chip[0] && model.pci_id[0] ? " " : "", model.pci_id);
}

bool rows_share_gpu(const Row *a, const Row *b) {
    Arena scratch = {0};
    const bool same = models_match(model_of(&scratch, a), model_of(&scratch, b));
    arena_free(&scratch);
    return same;
}

const char *row_gpu_description(Arena *arena, const Row *row) {
    return describe(arena, model_of(arena, row));
}

typedef struct GpuModels {
    GpuModel *items;
    size_t count;
} GpuModels;

// Returns the index of the first model that matches, which learns what it did not know.
static size_t add_model(Arena *arena, GpuModel model, GpuModels *models) {
    for (size_t i = 0; i < models->count; i++) {
        GpuModel *known = &models->items[i];
        if (models_match(*known, model)) {
            known->chip = known->chip[0] ? known->chip : model.chip;
            known->pci_id = known->pci_id[0] ? known->pci_id : model.pci_id;
            return i;
        }
    }
    ARENA_PUSH(arena, models->items, models->count, model);
    return models->count - 1;
}

static const char **name_models(Arena *arena, GpuModels models) {
    Index ids = {.arena = arena};
    size_t *uses = ARENA_NEW(arena, size_t, models.count);
    for (size_t i = 0; i < models.count; i++)
        uses[index_add(&ids, KEY(models.items[i].device_id))]++;
    const char **names = ARENA_NEW(arena, const char *, models.count);
    for (size_t i = 0; i < models.count; i++) {
        const bool shared = uses[index_find(&ids, KEY(models.items[i].device_id))] > 1;
        names[i] = shared ? describe(arena, models.items[i]) : models.items[i].device_id;
    }
    return names;
}

#define SPELLING(row) KEY((row)->device_id, (row)->device, (row)->pci_id)

void rows_name_gpus(Arena *arena, const Rows *runs, size_t run_count) {
    Index spellings = {.arena = arena};
    GpuModels models = {0};
    size_t *model_of_spelling = NULL;
    size_t known = 0;
    for (const Rows *run = runs; run < runs + run_count; run++) {
        for (size_t i = 0; i < run->count; i++) {
            if (index_add(&spellings, SPELLING(&run->items[i])) < known)
                continue;
            const size_t model = add_model(arena, model_of(arena, &run->items[i]), &models);
            ARENA_PUSH(arena, model_of_spelling, known, model);
        }
    }
    const char *const *names = name_models(arena, models);
    for (const Rows *run = runs; run < runs + run_count && known > 0; run++)
        for (size_t i = 0; i < run->count; i++)
            run->items[i].gpu = names[model_of_spelling[index_find(&spellings, SPELLING(&run->items[i]))]];
}
