#include "harness/reduce/shrink_file.h"

typedef struct FileShrinker {
    TrySceneFile *attempt;
    void *context;
    json_t *best;
    bool stopped;
} FileShrinker;

// Tries the scene with a new value for one key, or with none for null. It takes the value over.
static bool keep_if_it_fails(FileShrinker *shrinker, const char *key, json_t *value) {
    json_t *scene = json_copy(shrinker->best);
    if (value)
        json_object_set_new(scene, key, value);
    else
        json_object_del(scene, key);
    const Attempt attempt =
        shrinker->stopped ? (Attempt){.stop = true} : shrinker->attempt(shrinker->context, scene);
    shrinker->stopped = attempt.stop;
    json_decref(attempt.fails ? shrinker->best : scene);
    if (attempt.fails)
        shrinker->best = scene;
    return attempt.fails;
}

static size_t length_of(const FileShrinker *shrinker, const char *key) {
    return json_array_size(json_object_get(shrinker->best, key));
}

static void shrink_array(FileShrinker *shrinker, const char *key) {
    for (size_t run = length_of(shrinker, key); run > 0; run = run > 1 ? (run + 1) / 2 : 0) {
        for (size_t first = 0; first < length_of(shrinker, key) && !shrinker->stopped;) {
            json_t *fewer = json_array();
            for (size_t i = 0; i < length_of(shrinker, key); i++)
                if (i < first || i >= first + run)
                    json_array_append(fewer, json_array_get(json_object_get(shrinker->best, key), i));
            if (!keep_if_it_fails(shrinker, key, fewer))
                first += run;
        }
    }
}

// A smaller scatter is the start of a larger one, so the least that fails can be found by halving.
static void shrink_scatter(FileShrinker *shrinker, const char *amount) {
    json_int_t passes = -1;
    json_int_t fails =
        (json_int_t)json_number_value(json_object_get(json_object_get(shrinker->best, "scatter"), amount));
    while (fails - passes > 1 && !shrinker->stopped) {
        const json_int_t middle = passes < 0 ? 0 : (passes + fails) / 2;
        json_t *scatter = json_copy(json_object_get(shrinker->best, "scatter"));
        json_object_set_new(scatter, amount, json_integer(middle));
        *(keep_if_it_fails(shrinker, "scatter", scatter) ? &fails : &passes) = middle;
    }
}

static bool halve_size(FileShrinker *shrinker) {
    int width = 0;
    int height = 0;
    json_unpack(shrinker->best, "{s[ii]}", "size", &width, &height);
    return MIN(width, height) >= 2 * LEAST_SIDE &&
           keep_if_it_fails(shrinker, "size", json_pack("[ii]", width / 2, height / 2));
}

json_t *shrink_scene_file(const json_t *scene, TrySceneFile *attempt, void *context) {
    static const char *const wholes[] = {"bake", "scatter", "decal_table"};
    static const char *const arrays[] = {"decals", "objects", "lights"};
    FileShrinker shrinker = {attempt, context, json_deep_copy(scene)};
    for (size_t i = 0; i < COUNT_OF(wholes); i++)
        if (json_object_get(shrinker.best, wholes[i]))
            keep_if_it_fails(&shrinker, wholes[i], NULL);
    shrink_scatter(&shrinker, "rate");
    shrink_scatter(&shrinker, "count");
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        shrink_array(&shrinker, arrays[i]);
    while (halve_size(&shrinker)) {
    }
    return shrinker.best;
}
