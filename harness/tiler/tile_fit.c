#include "harness/tiler/tile_fit.h"

// Adreno's bins are multiples of this size.
enum { BIN_STEP_X = 32, BIN_STEP_Y = 16 };

static uint32_t divide_up(uint32_t total, uint32_t part) {
    return (total + part - 1) / part;
}

// A resolve writes straight to memory, so its target needs no room.
static uint32_t color_bits(const Frame *frame, const AttachmentUse *use) {
    const FormatInfo *format = &format_info[frame->attachments[use->attachment].format];
    return format->depth || use->resolved_into ? 0 : format->bytes * 8;
}

static void spill_excess(const Frame *frame, const RenderPass *render_pass, uint32_t limit, TileFit *fit) {
    uint32_t kept = 0;
    for (size_t i = 0; i < render_pass->use_count; i++) {
        const uint32_t bits = color_bits(frame, &render_pass->uses[i]);
        if (kept + bits > limit)
            fit->spilled[render_pass->uses[i].attachment] = true;
        else
            kept += bits;
    }
}

static uint32_t on_tile_bytes(const Frame *frame, const Tiler *tiler, const TileFit *fit, AttachmentId id) {
    const Attachment *attachment = &frame->attachments[id];
    const FormatInfo *format = &format_info[attachment->format];
    return fit->spilled[id] || (format->depth && !tiler->depth_shares_tile)
               ? 0
               : format->bytes * attachment->samples;
}

// Of a split render pass, the most that any one of its parts needs.
static uint32_t pixel_bytes(const Frame *frame, const RenderPass *render_pass, const Tiler *tiler,
                            const TileFit *fit) {
    uint32_t most = 0;
    for (size_t p = 0; p < render_pass->pass_count; p++) {
        const Pass *pass = &frame->passes[render_pass->first_pass + p];
        uint32_t bytes = 0;
        for (size_t i = 0; i < render_pass->use_count; i++) {
            const AttachmentUse *use = &render_pass->uses[i];
            if (!use->resolved_into && (!fit->split || pass_target(pass, use->attachment)))
                bytes += on_tile_bytes(frame, tiler, fit, use->attachment);
        }
        most = MAX(most, bytes);
    }
    return MAX(most, 1);
}

static void halve_tile(const Tiler *tiler, uint32_t pixels, TileFit *fit) {
    fit->width = tiler->tile_width;
    fit->height = tiler->tile_height;
    while (fit->width * fit->height > pixels) {
        if (fit->height >= fit->width)
            fit->height /= 2;
        else
            fit->width /= 2;
    }
}

static uint64_t tile_count(const Frame *frame, uint32_t width, uint32_t height) {
    return (uint64_t)divide_up(frame->width, width) * divide_up(frame->height, height);
}

static void fit_fewest_tiles(const Frame *frame, const Tiler *tiler, uint32_t pixels, TileFit *fit) {
    halve_tile(tiler, pixels, fit);
    for (uint32_t width = BIN_STEP_X; width <= tiler->tile_width; width += BIN_STEP_X) {
        const uint32_t height = MIN(pixels / width, tiler->tile_height) / BIN_STEP_Y * BIN_STEP_Y;
        if (height > 0 && tile_count(frame, width, height) < tile_count(frame, fit->width, fit->height)) {
            fit->width = width;
            fit->height = height;
        }
    }
}

TileFit tile_fit(const Frame *frame, const RenderPass *render_pass, const Tiler *tiler) {
    TileFit fit = {0};
    for (size_t i = 0; i < render_pass->use_count; i++) {
        const AttachmentUse *use = &render_pass->uses[i];
        fit.color_bits += color_bits(frame, use);
        fit.spilled[use->attachment] = tiler->sizing == TILES_NONE && !use->resolved_into;
    }
    if (tiler->sizing == TILES_NONE || frame->passes[render_pass->first_pass].dispatch)
        return fit;
    if (tiler->color_bits > 0 && fit.color_bits > tiler->color_bits) {
        if (tiler->overflow == OVERFLOW_SPILL)
            spill_excess(frame, render_pass, tiler->color_bits, &fit);
        else
            fit.split = render_pass->pass_count > 1;
    }
    const uint32_t bytes = pixel_bytes(frame, render_pass, tiler, &fit);
    const uint32_t pixels = MAX(tiler->tile_bytes / bytes, 1);
    if (tiler->sizing == TILES_HALVED)
        halve_tile(tiler, pixels, &fit);
    else
        fit_fewest_tiles(frame, tiler, pixels, &fit);
    fit.count = tile_count(frame, fit.width, fit.height);
    return fit;
}
