#include "harness/tiler/bandwidth_text.h"

#include "base/table.h"
#include "harness/tiler/advice.h"

#include <inttypes.h>
#include <string.h>

enum { BYTES_WIDTH = 12, LABEL_WIDTH = 38 };

const char *bandwidth_overflow(Arena *arena, const Frame *frame, const Tiler *tiler,
                               const RenderPassTraffic *cost) {
    Text spilled = {.arena = arena};
    for (size_t id = 1; id < MAX_ATTACHMENTS; id++)
        if (cost->fit.spilled[id])
            text_add_item(&spilled, ", ", "'%s'", frame->attachments[id].name);
    if (tiler->sizing == TILES_NONE)
        return cost->overflow_bytes == 0
                   ? NULL
                   : string_format(arena,
                                   "with no tile to keep attachments on, at least %" PRIu64
                                   " more bytes a frame move",
                                   cost->overflow_bytes);
    if (!cost->fit.split && spilled.length == 0)
        return NULL;
    return string_format(
        arena, "%u colour bits outgrow the tile's %u, so %s%s, which adds %" PRIu64 " bytes a frame",
        cost->fit.color_bits, tiler->color_bits,
        cost->fit.split ? "its subpasses are not merged" : "memory holds ", text_string(&spilled),
        cost->overflow_bytes);
}

static void describe_uses(const Frame *frame, const Bandwidth *bandwidth, Text *text) {
    int pass_width = (int)strlen("total");
    int attachment_width = (int)strlen("attachment");
    for (size_t i = 0; i < bandwidth->use_count; i++) {
        pass_width = MAX(pass_width, (int)strlen(frame->passes[bandwidth->uses[i].pass].name));
        attachment_width =
            MAX(attachment_width, (int)strlen(frame->attachments[bandwidth->uses[i].attachment].name));
    }
    text_add(text, "\nBytes a frame\n  %-*s  %-*s %*s %*s %*s\n", pass_width, "pass", attachment_width,
             "attachment", BYTES_WIDTH, "load", BYTES_WIDTH, "store", BYTES_WIDTH, "sampled");
    for (size_t i = 0; i <= bandwidth->use_count; i++) {
        const UseTraffic *use = i < bandwidth->use_count ? &bandwidth->uses[i] : NULL;
        const Traffic traffic = use ? use->traffic : bandwidth->total;
        text_add(text, "  %-*s  %-*s %*" PRIu64 " %*" PRIu64 " %*" PRIu64 "\n", pass_width,
                 use ? frame->passes[use->pass].name : "total", attachment_width,
                 use ? frame->attachments[use->attachment].name : "", BYTES_WIDTH, traffic.load, BYTES_WIDTH,
                 traffic.store, BYTES_WIDTH, traffic.sampled);
    }
}

static void describe_tiles(const Plan *plan, const Tiler *tiler, const Bandwidth *bandwidth, Text *text) {
    text_add(text, "\nTiles\n");
    for (size_t r = 0; r < plan->render_pass_count; r++) {
        const TileFit *fit = &bandwidth->render_passes[r].fit;
        text_add(text, "  %s: %u colour bits a sample; ", plan->render_passes[r].name, fit->color_bits);
        if (fit->count > 0)
            text_add(text, "%" PRIu64 " tiles of %ux%u", fit->count, fit->width, fit->height);
        else
            text_add(text, "no tiles");
        if (tiler->sizing == TILES_HALVED &&
            fit->width * fit->height < tiler->tile_width * tiler->tile_height)
            text_add(text, ", shrunk from %ux%u", tiler->tile_width, tiler->tile_height);
        const char *overflow =
            bandwidth_overflow(text->arena, &plan->frame, tiler, &bandwidth->render_passes[r]);
        text_add(text, "%s%s\n", overflow ? "\n    " : "", overflow ? overflow : "");
    }
}

static void describe_rate(const char *label, uint64_t bytes, const Frame *frame, const Tiler *tiler,
                          Text *text) {
    const double per_second = (double)bytes * frame->fps;
    text_add(text, "  %-*s %*" PRIu64 " %10.1f %10.1f %8.1f\n", LABEL_WIDTH, label, BYTES_WIDTH, bytes,
             per_second / 1e6, per_second / (1 << 20), per_second / 1e9 * tiler->milliwatts_per_gb_s);
}

static void describe_rates(const Frame *frame, const Tiler *tiler, const Bandwidth *bandwidth,
                           const PassWork *work, Text *text) {
    text_add(text, "\n%-*s %*s %10s %10s %8s\n", LABEL_WIDTH + 2,
             string_format(text->arena, "At %g frames a second", frame->fps), BYTES_WIDTH, "bytes/frame",
             "MB/s", "MiB/s", "mW");
    describe_rate("attachments, uncompressed", traffic_sum(bandwidth->total), frame, tiler, text);
    describe_rate("  with compression, no less than", bandwidth->least_compressed_bytes, frame, tiler, text);
    uint64_t geometry = 0;
    uint64_t textures = 0;
    bool known = false;
    for (size_t i = 0; i < frame->pass_count; i++) {
        known |= work[i].vertices > 0 || work[i].texture_fetches > 0;
        geometry += bandwidth_geometry_bytes(tiler, work[i].vertices, work[i].varying_bytes);
        textures += bandwidth_texture_bytes(work[i].texture_fetches);
    }
    if (!known) {
        text_add(text,
                 "  binned geometry and texture reads are left out: give --scene with --technique, or a\n"
                 "  frame file's passes 'vertices' and 'texture_fetches'\n");
        return;
    }
    describe_rate("binned geometry", geometry, frame, tiler, text);
    for (size_t i = 0; i < frame->pass_count; i++)
        if (work[i].vertices > 0)
            describe_rate(string_format(text->arena, "  %s", frame->passes[i].name),
                          bandwidth_geometry_bytes(tiler, work[i].vertices, work[i].varying_bytes), frame,
                          tiler, text);
    describe_rate("texture reads", textures, frame, tiler, text);
    describe_rate("all three, uncompressed", traffic_sum(bandwidth->total) + geometry + textures, frame,
                  tiler, text);
}

void bandwidth_describe(const Plan *plan, const Tiler *tiler, const PassWork *work, Text *text) {
    const Frame *frame = &plan->frame;
    const Bandwidth bandwidth = bandwidth_of_plan(text->arena, plan, tiler);
    text_add(text, "Modelled memory traffic at %ux%u, not a measurement\nTiler %s: %s\n", frame->width,
             frame->height, tiler->name, tiler->description);
    describe_uses(frame, &bandwidth, text);
    describe_tiles(plan, tiler, &bandwidth, text);
    describe_rates(frame, tiler, &bandwidth, work, text);
    const AdviceList advice = advice_for_plan(text->arena, plan);
    text_add(text, "\nAdvice\n%s", advice.count == 0 ? "  none: every load and store is needed\n" : "");
    for (size_t i = 0; i < advice.count; i++)
        text_add(text, "  %s\n", advice.items[i].message);
}

const char *bandwidth_csv(Arena *arena, const Plan *plan, const Tiler *tiler) {
    const Bandwidth bandwidth = bandwidth_of_plan(arena, plan, tiler);
    TableWriter writer = {.text = {.arena = arena}};
    table_add_row(&writer, (const char *const[]){"pass", "attachment", "load_bytes", "store_bytes",
                                                 "sampled_bytes", NULL});
    for (size_t i = 0; i < bandwidth.use_count; i++) {
        const UseTraffic *use = &bandwidth.uses[i];
        table_add_text(&writer, plan->frame.passes[use->pass].name);
        table_add_text(&writer, plan->frame.attachments[use->attachment].name);
        table_add_number(&writer, (double)use->traffic.load);
        table_add_number(&writer, (double)use->traffic.store);
        table_add_number(&writer, (double)use->traffic.sampled);
        table_end_row(&writer);
    }
    return text_string(&writer.text);
}
