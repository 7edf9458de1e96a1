// What a scene asks of a technique. Passes, attachments and shader code that it does not ask for are left
// out.
#pragma once

#include "scenes/scene.h"

typedef struct SceneTraits {
    // Of some decal.
    bool decal_colors, decal_normals, decal_materials, emissive, stains, normal_only, depth_fade;
    bool decal_textures, decal_material_maps;
    bool decal_atlas;                    // see decal_textures.h
    bool stain_normals, stain_materials; // of some stain
    bool mixed_map_sizes; // decals' maps are not all of one size with sides that are powers of two
    bool layers;          // some decal excludes some receiver
    bool parents, stuck;  // some decal has a parent; and one that deforms
    // Of some object.
    bool color_maps, normal_maps, material_maps, emissive_maps, surface_emission, lightmaps;
    bool blended;
    bool probes, point_lights;
} SceneTraits;

// Baked light, and decals with normal maps and materials, for a plan that is asked for with no scene.
#define TYPICAL_TRAITS \
    ((SceneTraits){.lightmaps = true, .decal_colors = true, .decal_normals = true, .decal_materials = true})

SceneTraits scene_traits(const Scene *scene);
// One need, as a technique's file names it under "without". Null traits have them all.
bool scene_traits_have(const SceneTraits *traits, const char *need, bool *has, Error *error);

static inline bool decal_changes_base(const Decal *decal) {
    return decal->blend == DECAL_TRANSLUCENT || decal->blend == DECAL_STAIN;
}

static inline bool decal_changes_normal(const Decal *decal) {
    return decal->blend != DECAL_EMISSIVE && decal->normal_map != NO_TEXTURE;
}

static inline bool decal_changes_material(const Decal *decal) {
    return decal_changes_base(decal) && decal->has_material;
}

static inline bool decal_emits(const Decal *decal) {
    return decal->emissive.x != 0 || decal->emissive.y != 0 || decal->emissive.z != 0;
}
