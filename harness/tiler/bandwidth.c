#include "harness/tiler/bandwidth.h"

#include "harness/tiler/tile_fit.h"

#include <math.h>

// What one subpass does with one attachment of its render pass.
typedef struct Touch {
    const Target *target; // null unless it draws to it
    bool input, resolves;
    bool first;        // no earlier subpass touches the attachment
    bool used_later;   // a later one does
    bool writes_later; // and draws or resolves to it
} Touch;

static bool resolves_into(const Pass *pass, AttachmentId attachment) {
    for (size_t i = 0; i < pass_target_count(pass); i++)
        if (pass->targets[i].resolve == attachment)
            return true;
    return false;
}

static Touch touch_of(const Frame *frame, const RenderPass *render_pass, size_t pass,
                      AttachmentId attachment) {
    Touch touch = {.target = pass_target(&frame->passes[pass], attachment),
                   .input = attachment_list_has(frame->passes[pass].inputs, attachment),
                   .resolves = resolves_into(&frame->passes[pass], attachment),
                   .first = true};
    for (size_t i = render_pass->first_pass; i < render_pass->first_pass + render_pass->pass_count; i++) {
        const Pass *other = &frame->passes[i];
        const bool writes = pass_target(other, attachment) || resolves_into(other, attachment);
        const bool uses = writes || attachment_list_has(other->inputs, attachment);
        touch.first &= !(uses && i < pass);
        touch.used_later |= uses && i > pass;
        touch.writes_later |= writes && i > pass;
    }
    return touch;
}

// In whole attachments: the render pass's own load and store, and nothing between its subpasses.
static Traffic moves_on_tile(const AttachmentUse *use, Touch touch) {
    return (Traffic){.load = touch.first && use->load == LOAD_LOAD && !use->resolved_into,
                     .store = (touch.target || touch.resolves) && !touch.writes_later &&
                              use->store == STORE_STORE};
}

// The same where subpasses hand the attachment on through memory. A spilled one has no copy on chip to drop,
// so it is written even if nothing wants it.
static Traffic moves_off_tile(const Frame *frame, const AttachmentUse *use, Touch touch, bool spilled) {
    const bool depth = format_info[frame->attachments[use->attachment].format].depth;
    const bool draws = touch.target && touch.target->store != STORE_NONE && !(depth && touch.input);
    const bool carries_on = touch.input || (touch.target && touch.target->load == LOAD_LOAD);
    const Traffic planned = moves_on_tile(use, touch);
    return (Traffic){.load = planned.load || (!touch.first && carries_on),
                     .store = planned.store || ((draws || touch.resolves) && (spilled || touch.used_later))};
}

void traffic_add(Traffic *sum, Traffic traffic) {
    sum->load += traffic.load;
    sum->store += traffic.store;
    sum->sampled += traffic.sampled;
}

static void cost_use(Arena *arena, const Plan *plan, size_t render_pass_index, UseTraffic line,
                     Bandwidth *bandwidth) {
    const Frame *frame = &plan->frame;
    const RenderPass *render_pass = &plan->render_passes[render_pass_index];
    RenderPassTraffic *cost = &bandwidth->render_passes[render_pass_index];
    const AttachmentUse *use = render_pass_use(render_pass, line.attachment);
    const Touch touch = touch_of(frame, render_pass, line.pass, line.attachment);
    const bool attached = use && (touch.target || touch.input || touch.resolves);
    const bool sampled = attachment_list_has(frame->passes[line.pass].sampled, line.attachment);
    if (!attached && !sampled)
        return;
    const Traffic planned = attached ? moves_on_tile(use, touch) : (Traffic){0};
    const bool spilled = cost->fit.spilled[line.attachment];
    const Traffic moves =
        attached && (spilled || cost->fit.split) ? moves_off_tile(frame, use, touch, spilled) : planned;
    const uint64_t bytes = frame_attachment_bytes(frame, line.attachment);
    line.traffic = (Traffic){moves.load * bytes, moves.store * bytes, sampled ? bytes : 0};
    cost->overflow_bytes += (traffic_sum(moves) - traffic_sum(planned)) * bytes;
    traffic_add(&cost->traffic, line.traffic);
    traffic_add(&bandwidth->total, line.traffic);
    ARENA_PUSH(arena, bandwidth->uses, bandwidth->use_count, line);
}

// Framebuffer compression does not apply to multisampled images.
static uint64_t least_compressed_bytes(const Frame *frame, const Tiler *tiler, const Bandwidth *bandwidth) {
    uint64_t compressible = 0;
    for (size_t i = 0; i < bandwidth->use_count; i++)
        if (frame->attachments[bandwidth->uses[i].attachment].samples == 1)
            compressible += traffic_sum(bandwidth->uses[i].traffic);
    return traffic_sum(bandwidth->total) -
           (uint64_t)llround((double)compressible * tiler->compression_saving);
}

Bandwidth bandwidth_of_plan(Arena *arena, const Plan *plan, const Tiler *tiler) {
    Bandwidth bandwidth = {.render_passes = ARENA_NEW(arena, RenderPassTraffic, plan->render_pass_count)};
    for (size_t r = 0; r < plan->render_pass_count; r++) {
        const RenderPass *render_pass = &plan->render_passes[r];
        bandwidth.render_passes[r].fit = tile_fit(&plan->frame, render_pass, tiler);
        for (size_t p = 0; p < render_pass->pass_count; p++)
            for (size_t id = 1; id < MAX_ATTACHMENTS; id++)
                cost_use(arena, plan, r, (UseTraffic){render_pass->first_pass + p, (AttachmentId)id},
                         &bandwidth);
    }
    bandwidth.least_compressed_bytes = least_compressed_bytes(&plan->frame, tiler, &bandwidth);
    return bandwidth;
}

uint64_t traffic_sum(Traffic traffic) {
    return traffic.load + traffic.store + traffic.sampled;
}
