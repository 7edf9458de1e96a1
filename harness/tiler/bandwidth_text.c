#include "harness/tiler/bandwidth_text.h"

#include "base/table.h"
#include "harness/tiler/advice.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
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

static void describe_assumptions(const Frame *frame, const Tiler *tiler, const PassWork *work, Text *text) {
    text_add(text, "\nAssumed\n  texture compression: %s, %.3g bits a texel\n", tiler->textures->name,
             tiler->textures->texel_bits);
    text_add(text, "  binning: %u bytes a unique vertex and %u a triangle%s%s\n", tiler->vertex_bytes,
             tiler->triangle_bytes, tiler->bins_varyings ? "; varyings are written and read back" : "",
             tiler->refetches_vertices ? "; rendering fetches each vertex again" : "");
    if (tiler->culled_share > 0)
        text_add(text, "  face culling: removes %g%% of triangles and varyings\n", 100 * tiler->culled_share);
    for (size_t i = 0; i < frame->pass_count; i++) {
        const PassGeometry *geometry = &work[i].geometry;
        if (geometry->vertices > 0)
            text_add(text,
                     "  %s: %" PRIu64 " triangles, %" PRIu64
                     " unique vertices, each with %.0f bytes of attributes and %.0f of varyings\n",
                     frame->passes[i].name, geometry->vertices / 3, geometry->unique_vertices,
                     geometry->attribute_bytes, geometry->varying_bytes);
    }
}

static void describe_rates(const Frame *frame, const Tiler *tiler, const Bandwidth *bandwidth,
                           const PassWork *work, Text *text) {
    text_add(text, "\n%-*s %*s %10s %10s %8s\n", LABEL_WIDTH + 2,
             string_format(text->arena, "At %g frames a second", frame->fps), BYTES_WIDTH, "bytes/frame",
             "MB/s", "MiB/s", "mW");
    describe_rate("attachments, uncompressed", traffic_sum(bandwidth->total), frame, tiler, text);
    describe_rate("  with compression, no less than", bandwidth->least_compressed_bytes, frame, tiler, text);
    bool known = false;
    for (size_t i = 0; i < frame->pass_count; i++)
        known |= work[i].geometry.vertices > 0 || work[i].texture_fetches > 0;
    if (!known) {
        text_add(text,
                 "  binned geometry and texture reads are left out: give --scene with --technique, or a\n"
                 "  frame file's passes 'vertices' and 'texture_fetches'\n");
        return;
    }
    const DrawTraffic draws = draw_traffic_of_passes(tiler, work, frame->pass_count);
    describe_rate("binned geometry", draws.geometry, frame, tiler, text);
    for (size_t i = 0; i < frame->pass_count; i++)
        if (work[i].geometry.vertices > 0)
            describe_rate(string_format(text->arena, "  %s", frame->passes[i].name),
                          geometry_traffic(tiler, &work[i].geometry), frame, tiler, text);
    describe_rate("texture reads", draws.textures, frame, tiler, text);
    describe_rate("all three, attachments uncompressed",
                  traffic_sum(bandwidth->total) + draws.geometry + draws.textures, frame, tiler, text);
    describe_assumptions(frame, tiler, work, text);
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

static json_t *bytes_to_json(Traffic traffic, DrawTraffic draws) {
    return json_pack("{sI sI sI sI sI}", "load_bytes", (json_int_t)traffic.load, "store_bytes",
                     (json_int_t)traffic.store, "sampled_bytes", (json_int_t)traffic.sampled,
                     "geometry_bytes", (json_int_t)draws.geometry, "texture_bytes",
                     (json_int_t)draws.textures);
}

static json_t *pass_to_json(const Frame *frame, const Tiler *tiler, const Bandwidth *bandwidth,
                            const PassWork *work, size_t pass) {
    Traffic traffic = {0};
    for (size_t i = 0; i < bandwidth->use_count; i++)
        if (bandwidth->uses[i].pass == pass)
            traffic_add(&traffic, bandwidth->uses[i].traffic);
    json_t *object = json_pack("{ss sI sI sI}", "name", frame->passes[pass].name, "vertices",
                               (json_int_t)work[pass].geometry.vertices, "unique_vertices",
                               (json_int_t)work[pass].geometry.unique_vertices, "texture_fetches",
                               (json_int_t)work[pass].texture_fetches);
    json_object_update_new(object, bytes_to_json(traffic, draw_traffic_of_passes(tiler, &work[pass], 1)));
    return object;
}

const char *bandwidth_json(Arena *arena, const Plan *plan, const Tiler *tiler, const PassWork *work) {
    const Frame *frame = &plan->frame;
    const Bandwidth bandwidth = bandwidth_of_plan(arena, plan, tiler);
    json_t *passes = json_array();
    for (size_t i = 0; i < frame->pass_count; i++)
        json_array_append_new(passes, pass_to_json(frame, tiler, &bandwidth, work, i));
    json_t *root = bytes_to_json(bandwidth.total, draw_traffic_of_passes(tiler, work, frame->pass_count));
    // The profile's name is its file's, which need not be UTF-8.
    json_object_update_new(root, json_pack("{sI si so? ss sf s[ii] sf so}", "least_compressed_bytes",
                                           (json_int_t)bandwidth.least_compressed_bytes, "tile_model",
                                           TILE_MODEL_VERSION, "tiler", json_string(tiler->name),
                                           "texture_compression", tiler->textures->name, "texel_bits",
                                           tiler->textures->texel_bits, "size", (int)frame->width,
                                           (int)frame->height, "fps", frame->fps, "passes", passes));
    char *json = json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    const char *text = string_format(arena, "%s\n", json);
    free(json);
    json_decref(root);
    return text;
}
