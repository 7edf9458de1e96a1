// What the files of the GL backend share. One body of code serves OpenGL 4.5 and OpenGL ES 3.1.
#pragma once

#include "harness/gpu/gl/context.h"
#include "harness/render/assets/records.h"

// Cases that ask for the same text share one program.
typedef struct LinkedProgram {
    uint64_t source_hash;
    GLuint handle;
} LinkedProgram;

// What a frame in flight has to itself.
typedef struct GlSlot {
    GLsync finished;
    GLuint counters[MAX_TECHNIQUE_PASSES][2]; // made when first used
} GlSlot;

typedef struct Gl {
    Arena arena;
    DeviceInfo info;
    GlContext context;
    Error validation;
    GLint64 largest_storage_bytes;

    const Assets *assets;
    GLuint buffers[FIRST_FRAME_BUFFER];
    GLuint *textures;
    GLuint vertex_arrays[LAYOUT_COUNT];
    GLuint timestamps[1 + MAX_BURST_FRAMES * MAX_TECHNIQUE_PASSES];
    GLuint statistics[2];
    GlSlot slots[FRAMES_IN_FLIGHT];
    LinkedProgram *programs;
    size_t program_count;
} Gl;

typedef struct GlCase {
    Arena arena;
    Gl *gl;
    const PipelineSet *pipeline_set;
    GLuint attachments[TECHNIQUE_ATTACHMENTS];
    GLuint solo_framebuffers[TECHNIQUE_ATTACHMENTS]; // for garbage, resolves and read-back
    GLuint framebuffers[MAX_TECHNIQUE_PASSES];
    GLuint *programs; // by pipeline
    GLuint buffers[BUFFER_COUNT];
    size_t capacities[BUFFER_COUNT]; // while frames are queued; 0 after gl_upload
} GlCase;

typedef struct GlFormat {
    GLenum internal, type;
} GlFormat;

// device.c
void gl_enumerate(BackendId id, DeviceList *list);
bool gl_create_context(Gl *gl, bool validate, Error *error);
uint32_t gl_integer(GLenum name);
// Fails if GL has recorded an error.
bool gl_check(const char *doing, Error *error);
void gl_label(GLenum kind, GLuint handle, const char *name);

// subpixel.c
// It may draw, and leaves the objects that it made in the context.
uint32_t gl_subpixel_bits(bool es);

// upload.c
GlFormat gl_format(Format format);
bool gl_upload_assets(Gl *gl, Error *error);
// The parts of buffers that the GPU is to fill.
void gl_fill_reserves_with_garbage(const GlCase *prepared, const DrawList *draw_list);
bool gl_upload(GpuCase *gpu_case, const DrawList *draw_list, Error *error);
// The same, for one of many frames in flight.
bool gl_stream(GlCase *prepared, const DrawList *draw_list, Error *error);
bool gl_read_back(GpuCase *gpu_case, const Image *image, Error *error);

// render_pass.c
bool gl_create_attachments(GlCase *prepared, Error *error);
bool gl_create_render_pass(GlCase *prepared, size_t index, Error *error);
GLenum gl_texture_target(const Attachment *attachment);
void gl_begin_render_pass(const GlCase *prepared, size_t index);
void gl_end_render_pass(const GlCase *prepared, size_t index);
void gl_fill_with_garbage(const GlCase *prepared, AttachmentId id);

// pipeline.c
bool gl_create_pipeline(GlCase *prepared, size_t index, Error *error);
void gl_create_vertex_arrays(Gl *gl);
void gl_bind_pipeline(const GlCase *prepared, const RenderPass *render_pass, uint32_t index);
void gl_bind_stream(const GlCase *prepared, const Layout *layout, GLuint binding, uint32_t first);

// play.c
bool gl_queue(GpuCase *gpu_case, const DrawList *draw_list, QueuedFrame *frame, Error *error);
bool gl_finish(GpuCase *gpu_case, const QueuedFrame *frame, FrameResult *result, Error *error);

// run.c
extern const GLenum gl_counters[2];
// Its viewport and buffers.
void gl_bind_case(const GlCase *prepared);
void gl_issue_render_pass(const GlCase *prepared, const DrawList *draw_list, size_t index);
// Times are since the first of them. True if the driver disowns any taken since the last call.
bool gl_read_stamps(const Gl *gl, size_t first, size_t count, double *stamps_ms);
bool gl_run(GpuCase *gpu_case, const DrawList *draw_list, const Burst *burst, BurstResult *result,
            Error *error);
