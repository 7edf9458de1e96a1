// The bandwidth model must cost what the driver is told, and nothing else. No GPU is needed to see that.
#include "support/techniques.h"

#include "harness/gpu/vulkan/internal.h"
#include "harness/tiler/bandwidth.h"

static Traffic costed(const Bandwidth *bandwidth, const RenderPass *render_pass, AttachmentId attachment) {
    Traffic sum = {0};
    for (const UseTraffic *use = bandwidth->uses; use < bandwidth->uses + bandwidth->use_count; use++) {
        if (use->attachment == attachment && use->pass >= render_pass->first_pass &&
            use->pass < render_pass->first_pass + render_pass->pass_count) {
            sum.load += use->traffic.load;
            sum.store += use->traffic.store;
        }
    }
    return sum;
}

static Traffic told(const PipelineSet *pipeline_set, size_t render_pass, const AttachmentUse *use) {
    const VkAttachmentDescription description = vulkan_describe_attachment(pipeline_set, render_pass, use);
    const Attachment *attachment = &pipeline_set->plan.frame.attachments[use->attachment];
    const uint64_t plane =
        (uint64_t)pipeline_set->request.width * pipeline_set->request.height * description.samples;
    const uint64_t stencil = format_info[attachment->format].stencil ? plane : 0;
    const uint64_t rest = plane * format_info[attachment->format].bytes - stencil;
    return (Traffic){(description.loadOp == VK_ATTACHMENT_LOAD_OP_LOAD) * rest +
                         (description.stencilLoadOp == VK_ATTACHMENT_LOAD_OP_LOAD) * stencil,
                     (description.storeOp == VK_ATTACHMENT_STORE_OP_STORE) * rest +
                         (description.stencilStoreOp == VK_ATTACHMENT_STORE_OP_STORE) * stencil};
}

static void assert_costed_as_told(Arena *arena, const PipelineSet *pipeline_set, const Tiler *tiler) {
    const Plan *plan = &pipeline_set->plan;
    const Bandwidth bandwidth = bandwidth_of_plan(arena, plan, tiler);
    uint64_t total = 0;
    for (size_t r = 0; r < plan->render_pass_count; r++) {
        for (size_t i = 0; i < plan->render_passes[r].use_count; i++) {
            const AttachmentUse *use = &plan->render_passes[r].uses[i];
            const Traffic model = costed(&bandwidth, &plan->render_passes[r], use->attachment);
            const Traffic driver = told(pipeline_set, r, use);
            if (model.load != driver.load || model.store != driver.store)
                fail_msg("%s, in %s: %s is not costed as it is described",
                         pipeline_set->request.variant->name, plan->render_passes[r].name,
                         plan->frame.attachments[use->attachment].name);
            total += traffic_sum(driver);
        }
    }
    assert_true(total > 0);
    assert_int_equal(bandwidth.total.load + bandwidth.total.store, total);
}

static void loads_and_stores_are_the_ones_that_are_costed(void **state) {
    Fixture *f = *state;
    const Scene *scenes[] = {floor_with_decals(f, "{}"),
                             floor_with_decals(f, "{'layers': 2, 'emissive': [1, 1, 1], 'roughness': 0.5,"
                                                  " 'normal_map': 'builtin:test/bumps-24x24'}")};
    Tiler roomy;
    assert_ok(f, tiler_find(&f->arena, TILER_DEFAULT, &roomy, &f->error));
    roomy.color_bits = 0; // what overflows the tile is the driver's doing
    const Strings names = every_variant_name(f);
    for (size_t i = 0; i < names.count; i++) {
        const Variant *variant = variant_named(f, names.items[i]);
        // These change only shaders and draws.
        if (variant->values[OPTION_BATCH] || variant->values[OPTION_MIPS] || variant->values[OPTION_NORMALS])
            continue;
        for (size_t way = 0; way < 4; way++) {
            Arena scratch = {0};
            PipelineSet pipeline_set;
            const PipelineRequest request = {variant, {true, way & 2}, 16, 8};
            assert_ok(f, pipeline_set_make(&scratch, scenes[way & 1], &request, &pipeline_set, &f->error));
            assert_costed_as_told(&scratch, &pipeline_set, &roomy);
            arena_free(&scratch);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(loads_and_stores_are_the_ones_that_are_costed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
