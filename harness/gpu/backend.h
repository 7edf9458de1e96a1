// What a graphics API must do. A backend carries out a pipeline set and a draw list as they stand, and
// knows no technique. Each one defines Gpu and GpuCase for itself.
#pragma once

#include "harness/render/draws/draw_list.h"

typedef enum BackendId { BACKEND_VULKAN, BACKEND_GL, BACKEND_GLES, BACKEND_COUNT } BackendId;

extern const char *const backend_names[BACKEND_COUNT];

// One device under one backend. Plain data, so that it can cross between processes.
typedef struct DeviceInfo {
    BackendId backend;
    uint32_t api_index;
    char name[256];
    char vendor[64];
    char driver[320];
    char id[128];
    char uuid[33];     // "" if the driver gives none
    char pci_id[24];   // "0xVENDOR:0xDEVICE", or ""
    char layers[1024]; // the Vulkan layers that the loader adds unasked, with spaces between
    bool software;
    Platform platform;
    uint32_t subpixel_bits, subtexel_bits, mip_bits;
    float sample_offsets[4][2]; // under 4x MSAA
    uint32_t max_image_side;
    double tick_ms; // of its timestamps; 0 if it has none
    bool counters;
    bool shader_statistics; // clear it before `open` if they are not wanted
} DeviceInfo;

enum { MAX_BACKEND_DEVICES = 32, MAX_BURST_FRAMES = 256 };

typedef struct DeviceList {
    DeviceInfo devices[MAX_BACKEND_DEVICES];
    size_t count;
    Error absence; // why there are none
    // The devices that fall short of what the backend needs, each as "NAME: REASON".
    char shortfalls[MAX_BACKEND_DEVICES][640];
    size_t shortfall_count;
} DeviceList;

typedef enum BurstKind {
    BURST_PASS_TIMES,  // a timestamp at the start, and after each render pass
    BURST_FRAME_TIMES, // a timestamp at the start, and after each frame
    BURST_CHECKED,     // counters, and garbage in every undefined attachment; no timestamps
} BurstKind;

// Frames that are submitted together, so that the GPU never waits between them.
typedef struct Burst {
    BurstKind kind;
    uint32_t frames;
    size_t first_render_pass, end_render_pass;
    uint32_t plain_frames; // the first so many have no timestamp inside them, whatever the kind
} Burst;

typedef struct BurstResult {
    double stamps_ms[1 + MAX_BURST_FRAMES * MAX_TECHNIQUE_PASSES]; // since the first
    bool disjoint;                                                 // the driver disowns those stamps
    double submit_ms;                                              // of the CPU, to record and submit
    double wall_ms;                                                // from submission to completion
    bool streamed; // the GPU began before all was submitted, and so may have waited for the CPU
    uint64_t vs_invocations[MAX_TECHNIQUE_PASSES], fs_invocations[MAX_TECHNIQUE_PASSES];
} BurstResult;

enum { FRAMES_IN_FLIGHT = 3 };

// One frame of a timeline. Its timestamps start after its upload, so they hold no wait for the CPU's work.
typedef struct QueuedFrame {
    uint32_t slot;     // below FRAMES_IN_FLIGHT; the frame that had it before is finished
    bool draws;        // or is only uploaded
    bool times_passes; // a timestamp after each render pass, and not only after the last
    bool counts;       // invocations, if the device can
    // Set by the backend.
    double drawing_began; // by system_seconds
    double streaming_ms;  // for which commands were still arriving when the GPU could already have begun
} QueuedFrame;

typedef struct FrameResult {
    double stamps_ms[1 + MAX_TECHNIQUE_PASSES];
    bool disjoint;
    uint64_t vs_invocations[MAX_TECHNIQUE_PASSES], fs_invocations[MAX_TECHNIQUE_PASSES];
} FrameResult;

// One figure from the driver's compiler, under the driver's own name for it. Plain data.
typedef struct ShaderStatistic {
    uint32_t pipeline; // in its set
    char stage[64];    // as in "fragment"; the driver's name for the code follows if a stage has several
    char name[64];
    double value;
} ShaderStatistic;

// What a driver says of a case that it has built.
typedef struct DriverFeedback {
    const char *note;            // where it departs from the plan; "" as a rule
    ShaderStatistic *statistics; // if the device has them
    size_t statistic_count;
} DriverFeedback;

typedef void Gpu;
typedef void GpuCase;

// Errors are ERROR_UNSUPPORTED for a missing feature, ERROR_DEVICE_LOST, or else ERROR_FAILED.
typedef struct Backend {
    void (*enumerate)(BackendId id, DeviceList *list);
    // The result is set even after a failure, and must be closed. The same holds for `prepare`.
    // With no assets, a device that has shader statistics can still prepare cases for `feedback` alone.
    bool (*open)(const DeviceInfo *info, const Assets *assets, bool validate, Gpu **gpu, Error *error);
    void (*close)(Gpu *gpu);
    bool (*prepare)(Gpu *gpu, const PipelineSet *pipeline_set, GpuCase **prepared, Error *error);
    void (*release)(GpuCase *prepared);
    bool (*upload)(GpuCase *prepared, const DrawList *draw_list, Error *error);
    // Waits for the GPU. The draw list is the one last uploaded.
    bool (*run)(GpuCase *prepared, const DrawList *draw_list, const Burst *burst, BurstResult *result,
                Error *error);
    // The last frame, at the pipeline set's requested size.
    bool (*read_back)(GpuCase *prepared, const Image *image, Error *error);
    // Fails with the first validation error since the last call.
    bool (*validated)(Gpu *gpu, Error *error);
    // Null if the API has none.
    void (*feedback)(Arena *arena, const GpuCase *prepared, DriverFeedback *feedback);
    // Uploads and submits a frame, and waits for none. The draw list may be freed afterwards. All that were
    // queued must be finished before any other call.
    bool (*queue)(GpuCase *prepared, const DrawList *draw_list, QueuedFrame *frame, Error *error);
    // Waits for that frame alone.
    bool (*finish)(GpuCase *prepared, const QueuedFrame *frame, FrameResult *result, Error *error);
} Backend;

const Backend *backend_of(BackendId id);

// For backends.

#define UNSUPPORTED(error, ...) FAIL_AS((error), ERROR_UNSUPPORTED, __VA_ARGS__)
#define GPU_FAILED(error, ...) FAIL_AS((error), ERROR_FAILED, __VA_ARGS__)

// What an undefined attachment holds when checking.
extern const float garbage_color[4];
#define GARBAGE_DEPTH 0.73F
enum { GARBAGE_INTEGER = 0x2A };

// Whether a timed frame has a timestamp after that render pass.
bool burst_stamps(const Burst *burst, uint32_t frame, size_t render_pass);

// Whether shaders can read all of its decals and lists.
bool draw_list_fits(const DrawList *draw_list, uint64_t largest_storage_bytes, Error *error);

void device_list_add_shortfall(DeviceList *list, const char *name, const Error *reason);

// Fills in `id` from `name`, and `uuid` from 16 bytes (or null).
void device_identify(DeviceInfo *info, const uint8_t *uuid);

typedef enum PixelType { PIXELS_SRGB8, PIXELS_HALF, PIXELS_FLOAT } PixelType;
// Crops rows of `stride` RGBA pixels to the image, and encodes them.
void image_from_pixels(const void *pixels, PixelType type, uint32_t stride, const Image *image);
