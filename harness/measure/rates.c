#include "harness/measure/rates.h"

#include "harness/render/assets/records.h"
#include "scenes/load.h"

#include <math.h>

// As in techniques/shaders/rates/.
enum { TEXTURE_FETCHES = 32, MULTIPLY_ADDS = 1024 };
enum { READINGS = 2, FRAMES = 3, MOST_LAYERS = 4096, CACHED_SIDE = 128 };

#define PROBE_FRAME_MS 1.5
#define PATIENCE_SECONDS 300.0

static const Format probed_formats[] = {FORMAT_R8,      FORMAT_RGBA8, FORMAT_RGBA8_SRGB,
                                        FORMAT_RGB10A2, FORMAT_RG16,  FORMAT_RGBA16F};

typedef struct Prober {
    Arena arena;
    const DeviceInfo *device;
    Timer timer;
    uint32_t side; // of the picture
    Scene scene;
    const Assets *assets;
    Gpu *gpu;
    SpirvCache spirv;
} Prober;

// A grid of quads before the camera, a few pixels across.
static void add_grid(Arena *arena, uint32_t quads, Scene *scene) {
    const uint32_t columns = quads + 1;
    scene->vertex_count = (size_t)columns * columns;
    scene->positions = ARENA_NEW(arena, vec3s, scene->vertex_count);
    scene->vertices = ARENA_NEW(arena, Vertex, scene->vertex_count);
    scene->indices = ARENA_NEW(arena, uint32_t, (size_t)6 * quads * quads);
    scene->triangle_count = 0;
    for (uint32_t i = 0; i < scene->vertex_count; i++) {
        const uint32_t row = i / columns;
        scene->positions[i] =
            vec3_of(0.01F * (float)(i % columns) / (float)quads, 0.01F * (float)row / (float)quads, 0);
        const uint32_t corners[6] = {i, i + 1, i + columns + 1, i, i + columns + 1, i + columns};
        for (size_t k = 0; k < 6 && i % columns < quads && row < quads; k++)
            scene->indices[3 * scene->triangle_count + k] = corners[k];
        scene->triangle_count += i % columns < quads && row < quads ? 2 : 0;
    }
    scene->index_count = 3 * scene->triangle_count;
    scene->objects[0].triangle_count = scene->meshes[0].triangle_count = (uint32_t)scene->triangle_count;
    scene->meshes[0].vertex_count = (uint32_t)scene->vertex_count;
}

static bool load_scene(Prober *prober, Error *error) {
    static const char json[] = "{\"camera\": {\"position\": [0, 0, 1], \"target\": [0, 0, 0]}, \"objects\": "
                               "[{\"shape\": \"plane\"}],"
                               " \"decals\": [{\"texture\": \"builtin:test/spot-128x128\"}]}";
    if (!scene_load(&prober->arena, &(SceneRequest){"rates", json}, &prober->scene, error))
        return false;
    add_grid(&prober->arena, prober->device->software ? 128 : 512, &prober->scene);
    prober->assets = assets_make(&prober->arena, &prober->scene);
    prober->spirv.entries.arena = &prober->arena;
    return true;
}

// The best of a few readings, with the frame's work repeated until it is long enough to time.
static bool time_layers(const Prober *prober, Runner *runner, double *seconds_a_layer, Error *error) {
    *seconds_a_layer = INFINITY;
    runner->view.extra_layers = 0;
    for (int readings = -1; readings < READINGS; readings++) {
        const uint32_t layers = runner->view.extra_layers + 1;
        Reading reading;
        if (!runner_load(runner, error) ||
            !timing_read(runner, prober->timer, false, FRAMES, &reading, error))
            return false;
        *seconds_a_layer = fmin(*seconds_a_layer, reading.frame_ms / 1e3 / layers);
        runner->view.extra_layers = (uint32_t)fmin(PROBE_FRAME_MS / 1e3 / *seconds_a_layer, MOST_LAYERS);
    }
    return true;
}

static bool probe(Prober *prober, Pass pass, Format format, uint32_t side, double work_a_layer, double *rate,
                  Error *error) {
    Technique technique = {"rates", .frame = {.passes = {pass}, .pass_count = 1}};
    const AttachmentId target = pass.targets[0].attachment;
    technique.frame.attachments[target] = (Attachment){target == DEPTH ? "depth" : "scene-color", format};
    const Variant variant = {&technique, pass.name};
    PipelineSet *pipeline_set = ARENA_NEW(&prober->arena, PipelineSet, 1);
    if (!pipeline_set_make(&prober->arena, &prober->scene,
                           &(PipelineRequest){&variant, prober->device->platform, side, side}, pipeline_set,
                           error) ||
        !pipeline_set_compile(&prober->arena, pipeline_set, &prober->spirv, error))
        return false;
    Runner runner = {
        backend_of(prober->device->backend), NULL, prober->assets, pipeline_set, {prober->scene.camera}};
    double seconds = NAN;
    const bool timed = runner.backend->prepare(prober->gpu, pipeline_set, &runner.prepared, error) &&
                       time_layers(prober, &runner, &seconds, error);
    runner_release(&runner);
    *rate = timed ? work_a_layer / seconds : NAN;
    return timed || error->kind == ERROR_UNSUPPORTED;
}

static bool probe_screen(Prober *prober, const char *shader, Format format, Blend blend, uint32_t side,
                         double work_a_pixel, double *rate, Error *error) {
    const Pass pass = {shader, DRAW_FULL_SCREEN, shader,
                       .defines = blend == BLEND_REPLACE ? "#define UNBLENDED\n" : NULL,
                       .targets = {{SCENE_COLOR, LOAD_CLEAR, .blend = blend}}};
    return probe(prober, pass, format, side, work_a_pixel * side * side, rate, error);
}

// A floor needs the peak. A large target keeps a wide GPU busy and a small one stays in its cache; a write
// mask can spare a format's alpha; and a fill can always be done as a blend.
static bool probe_format(Prober *prober, Format format, Rates *rates, Error *error) {
    const struct {
        uint32_t side;
        Blend blend;
    } ways[] = {{CACHED_SIDE, BLEND_REPLACE},
                {CACHED_SIDE, BLEND_OVER},
                {CACHED_SIDE, BLEND_DBUFFER},
                {prober->side, BLEND_REPLACE},
                {prober->side, BLEND_DBUFFER}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        double rate = NAN;
        if (!probe_screen(prober, SHADER_LIBRARY "rates/fill.frag", format, ways[i].blend, ways[i].side, 1,
                          &rate, error))
            return false;
        rates->fill[format] = fmax(rates->fill[format], rate);
        if (ways[i].blend != BLEND_REPLACE)
            rates->blend[format] = fmax(rates->blend[format], rate);
    }
    return true;
}

static bool probe_all(Prober *prober, Rates *rates, Error *error) {
    for (size_t format = 0; format < FORMAT_COUNT; format++)
        rates->fill[format] = rates->blend[format] = NAN;
    if (!load_scene(prober, error) || !backend_of(prober->device->backend)
                                           ->open(prober->device, prober->assets, false, &prober->gpu, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(probed_formats); i++)
        if (!probe_format(prober, probed_formats[i], rates, error))
            return false;
    const Pass prepass = {"triangles",
                          DRAW_OBJECT_DEPTH,
                          SHADER_LIBRARY "depth.frag",
                          .targets = {{DEPTH, LOAD_CLEAR}},
                          .depth_test = DEPTH_NEARER_OR_EQUAL,
                          .depth_write = true};
    return probe_screen(prober, SHADER_LIBRARY "rates/texture.frag", FORMAT_RGBA8, BLEND_ADD, prober->side,
                        TEXTURE_FETCHES, &rates->texture, error) &&
           probe_screen(prober, SHADER_LIBRARY "rates/arithmetic.frag", FORMAT_RGBA8, BLEND_ADD, prober->side,
                        MULTIPLY_ADDS, &rates->arithmetic, error) &&
           probe(prober, prepass, FORMAT_D32, prober->side, (double)prober->scene.triangle_count,
                 &rates->triangles, error);
}

typedef struct RatesRequest {
    DeviceInfo device;
    Timer timer;
} RatesRequest;

static bool answer(const void *request, void *reply, Error *error) {
    const RatesRequest *asked = request;
    Prober prober = {
        .device = &asked->device, .timer = asked->timer, .side = asked->device.software ? 256 : 1024};
    return probe_all(&prober, reply, error);
}

const Query rates_query = {"rates", sizeof(RatesRequest), sizeof(Rates), PATIENCE_SECONDS, answer};

bool rates_measure(const DeviceInfo *device, Timer timer, Rates *rates, Error *error) {
    return query_ask(&rates_query, &(RatesRequest){*device, timer}, rates, error) ||
           FAIL_IN(error, "measuring rates");
}
