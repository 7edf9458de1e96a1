#include "harness/render/technique/losses.h"

static void note_if(bool met, const char *loss, Text *note) {
    if (met)
        text_add_item(note, "; ", "%s", loss);
}

static void note_rule_losses(const Variant *variant, const Scene *scene, const SceneTraits *traits,
                             Text *note) {
    const uint32_t losses = variant->technique->losses;
    const bool ambient = scene->ambient.x > 0 || scene->ambient.y > 0 || scene->ambient.z > 0;
    note_if((losses & LOSES_STAIN) && traits->stains, "stain decals drawn as translucent", note);
    note_if((losses & LOSES_NORMALS) && traits->decal_normals, "decals' normal maps left out", note);
    note_if((losses & LOSES_MATERIALS) && traits->decal_materials,
            "decals' metallic, specular and roughness left out", note);
    if (losses & LOSES_MATERIAL_MIX) {
        note_if(true, "decals lit with their own material", note);
        note_if(traits->stains, "stain decals multiply scene colour", note);
        note_if(traits->normal_only, "normal decals left out", note);
    }
    // Both kinds blend into scene colour, which already holds it.
    note_if((losses & (LOSES_MATERIAL_MIX | LOSES_LIGHTMAP)) && traits->surface_emission,
            "decals cover surfaces' emission", note);
    note_if((losses & LOSES_POINT_LIGHTS) && traits->point_lights, "no point light reaches decals", note);
    note_if((losses & LOSES_INDIRECT) && (ambient || traits->lightmaps || traits->probes),
            "no indirect light reaches decals", note);
    note_if((losses & LOSES_LIGHTMAP) && traits->lightmaps,
            traits->probes ? "decals take probes, not the lightmap" : "decals take ambient, not the lightmap",
            note);
}

// These follow from its passes.
static void note_receiver_losses(const Variant *variant, const Scene *scene, const SceneTraits *traits,
                                 Text *note) {
    Arena scratch = {0};
    Error error;
    const Technique *technique = NULL;
    if ((traits->blended || traits->stuck) &&
        technique_for_scene(&scratch, variant, traits, &technique, &error)) {
        bool boxes = false;
        bool reaches = false;
        bool overlays = false;
        for (const Pass *pass = technique->frame.passes;
             pass < technique->frame.passes + technique->frame.pass_count; pass++) {
            boxes |= pass_draws_boxes(pass);
            reaches |= pass->blended && pass->buffers_read;
            overlays |= pass->blended && pass_draws_meshes(pass);
        }
        note_if(boxes && traits->stuck, "decals slide on surfaces that bend or stretch", note);
        note_if(technique->lacks_blended_pass,
                "its file has no pass for blended objects, so a plain one was added", note);
        note_if(traits->blended && technique->baseline && scene->decal_count > 0 && !reaches,
                "decals cannot reach blended objects", note);
        note_if(overlays && scene->decal_count > 0,
                "decals on blended objects are drawn after them all, and add to their opacity", note);
    }
    arena_free(&scratch);
}

static bool plans_differ(const Plan *a, const Plan *b) {
    for (size_t r = 0; r < a->render_pass_count; r++)
        for (size_t i = 0; i < a->render_passes[r].use_count; i++)
            if (a->render_passes[r].uses[i].store == STORE_STORE &&
                b->render_passes[r].uses[i].store != STORE_STORE)
                return true;
    return false;
}

static const char *why_not_on_tile(Platform platform) {
    if (platform.on_tile_reads)
        return "too few draw buffers";
    return platform.api == API_VULKAN ? "the driver merges no subpasses" : "no framebuffer fetch";
}

static void note_platform(const Variant *variant, const SceneTraits *traits, Platform platform, Text *note) {
    Arena scratch = {0};
    Error error;
    Plan actual;
    Plan best;
    if (variant_plan(&scratch, &(PlanRequest){variant, platform, 1, 1}, traits, &actual, &error) &&
        variant_plan(&scratch, &(PlanRequest){variant, BEST_PLATFORM, 1, 1}, traits, &best, &error)) {
        note_if(actual.frame.attachments[DEPTH].format != best.frame.attachments[DEPTH].format,
                "no D32S8: depth and stencil are D24S8", note);
        if (actual.render_pass_count != best.render_pass_count)
            text_add_item(note, "; ", "%s: subpasses became render passes, and are costed so",
                          why_not_on_tile(platform));
        else
            note_if(plans_differ(&actual, &best), "no store-op-none: read-only depth costs a store", note);
    }
    arena_free(&scratch);
}

static bool reads_attachments(const Frame *frame) {
    for (size_t i = 0; i < frame->pass_count; i++)
        if (pass_reads(&frame->passes[i])[0])
            return true;
    return false;
}

void variant_note_losses(const Variant *variant, const Scene *scene, Platform platform, Text *note) {
    const SceneTraits traits = scene_traits(scene);
    if (scene->decal_count > 0)
        note_rule_losses(variant, scene, &traits, note);
    note_receiver_losses(variant, scene, &traits, note);
    note_if(variant_samples(variant) > 1 && reads_attachments(&variant->technique->frame),
            "passes that read multisampled attachments shade every sample", note);
    note_platform(variant, &traits, platform, note);
}
