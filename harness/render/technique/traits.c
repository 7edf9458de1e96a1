#include "harness/render/technique/traits.h"

#include "base/text.h"
#include "harness/render/assets/decal_textures.h"

static bool has_mixed_map_sizes(const Scene *scene) {
    const Image *first = NULL;
    for (const Texture *texture = scene->textures; texture < scene->textures + scene->texture_count;
         texture++) {
        const Image *image = &texture->levels[0];
        if (!texture_is_decals(texture))
            continue;
        first = first ? first : image;
        if (image->width != first->width || image->height != first->width ||
            (image->width & (image->width - 1)))
            return true;
    }
    return false;
}

SceneTraits scene_traits(const Scene *scene) {
    SceneTraits traits = {.probes = scene->probe_grid.probes != NULL, .point_lights = scene->light_count > 0};
    traits.decal_atlas = decal_textures_need_atlas(scene);
    traits.mixed_map_sizes = has_mixed_map_sizes(scene);
    traits.blended = scene_has_blending(scene);
    traits.layers = traits.parents = scene->motion.parent_count > 0;
    traits.stuck = scene_has_stuck_decals(scene);
    // A sweep that starts from no decals is to show what a technique costs before its first.
    traits.decal_colors = scene->decal_count == 0;
    bool receiver_masks[256] = {0};
    bool decal_masks[256] = {0};
    for (size_t i = 0; i < scene->object_count; i++) {
        const Material *material = &scene->materials[scene->objects[i].material];
        receiver_masks[scene->objects[i].layers] = true;
        traits.lightmaps |= scene->objects[i].lightmapped;
        traits.color_maps |= material->texture != NO_TEXTURE;
        traits.normal_maps |= material->normal_map != NO_TEXTURE;
        traits.material_maps |= material->material_map != NO_TEXTURE;
        traits.emissive_maps |= material->emissive_map != NO_TEXTURE;
        traits.surface_emission |= material_emits(material);
    }
    for (size_t i = 0; i < scene->decal_count; i++) {
        const Decal *decal = &scene->decals[i];
        decal_masks[decal->layers] = true;
        traits.decal_colors |= decal_changes_base(decal);
        traits.decal_normals |= decal_changes_normal(decal);
        traits.decal_materials |= decal_changes_material(decal);
        traits.emissive |= decal_emits(decal);
        traits.stains |= decal->blend == DECAL_STAIN;
        traits.stain_normals |= decal->blend == DECAL_STAIN && decal_changes_normal(decal);
        traits.stain_materials |= decal->blend == DECAL_STAIN && decal_changes_material(decal);
        traits.decal_material_maps |= decal_changes_material(decal) && decal->material_map != NO_TEXTURE;
        traits.decal_textures |= decal->texture != NO_TEXTURE;
        traits.normal_only |= decal->blend == DECAL_NORMAL;
        traits.depth_fade |= decal->depth_fade > 0;
    }
    for (unsigned receiver = 0; receiver < 256; receiver++)
        for (unsigned decal = 0; decal < 256; decal++)
            traits.layers |= receiver_masks[receiver] && decal_masks[decal] && (receiver & decal) == 0;
    return traits;
}

bool scene_traits_have(const SceneTraits *traits, const char *need, bool *has, Error *error) {
    static const char *const names[] = {"decal-colors", "decal-normals",    "decal-materials",
                                        "emissive",     "layers",           "lightmaps",
                                        "baked-light",  "surface-emission", "blended-objects"};
    size_t index = 0;
    if (!name_find("need", need, names, COUNT_OF(names), &index, error))
        return false;
    *has = !traits || (const bool[]){traits->decal_colors,
                                     traits->decal_normals,
                                     traits->decal_materials,
                                     traits->emissive,
                                     traits->layers,
                                     traits->lightmaps,
                                     traits->lightmaps || traits->probes,
                                     traits->surface_emission,
                                     traits->blended}[index];
    return true;
}
