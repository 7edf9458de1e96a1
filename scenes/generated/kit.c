#include "scenes/generated/kit.h"

#include <string.h>

enum { LAYER_GROUND = 1, LAYER_WALLS = 2, LAYER_PROPS = 4 };

typedef struct StuffRecipe {
    uint8_t layers;
    float roughness;
    const char *texture, *normal_map;
    float tile; // the metres that its textures span
} StuffRecipe;

static const StuffRecipe recipes[STUFF_COUNT] = {
    [STUFF_ASPHALT] = {LAYER_GROUND, 0.8F, "builtin:asphalt", "builtin:asphalt-normal", 4},
    [STUFF_PAVING] = {LAYER_GROUND, 0.85F, "builtin:paving", "builtin:paving-normal", 3},
    [STUFF_BRICK] = {LAYER_WALLS, 0.9F, "builtin:brick", "builtin:brick-normal", 2},
    [STUFF_PLASTER] = {LAYER_WALLS, 0.9F, "builtin:plaster", "builtin:plaster-normal", 4},
    [STUFF_STONE] = {LAYER_WALLS, 0.8F, "builtin:plaster", "builtin:plaster-normal", 2},
    [STUFF_PANEL] = {LAYER_PROPS, 0.55F},
    [STUFF_MATTE] = {LAYER_PROPS, 0.7F},
    [STUFF_GLOSS] = {LAYER_PROPS, 0.3F},
    [STUFF_LEAF] = {LAYER_PROPS, 0.7F},
    [STUFF_ROCK] = {LAYER_GROUND, 0.85F},
};

Kit kit_start(const Assets *assets, Model *model, Error *error) {
    Kit kit = {
        assets,        model, model->detail, random_stream(1, 0), IDENTITY, 1, {.arena = assets->scratch},
        .error = error};
    for (size_t i = 0; i < STUFF_COUNT; i++)
        kit.meshes[i].arena = assets->scratch;
    return kit;
}

static void dress(Kit *kit, Stuff stuff, Mesh *mesh) {
    const StuffRecipe *recipe = &recipes[stuff];
    mesh->material = DEFAULT_MATERIAL;
    mesh->material.params.roughness = recipe->roughness;
    mesh->material.two_sided = stuff == STUFF_LEAF;
    mesh->layers = recipe->layers;
    mesh->lightmap_scale = stuff <= STUFF_PANEL ? kit->lightmap_scale : 0;
    kit->failed =
        kit->failed ||
        !assets_texture(kit->assets,
                        (TextureRequest){recipe->texture, NULL, TEXTURE_SURFACE_COLOR, REPEATING_SAMPLER},
                        &mesh->material.texture, kit->error) ||
        !assets_texture(kit->assets,
                        (TextureRequest){recipe->normal_map, NULL, TEXTURE_SURFACE_DATA, REPEATING_SAMPLER},
                        &mesh->material.normal_map, kit->error);
    // Textures lie along each face's own axes, at one scale everywhere.
    for (size_t i = 0; i < mesh->vertex_count && recipe->texture; i++) {
        Vertex *vertex = &mesh->vertices[i];
        const vec3s right = vec3_from(vertex->tangent);
        vertex->uv[0] = glms_vec3_dot(mesh->positions[i], right) / recipe->tile;
        vertex->uv[1] = glms_vec3_dot(mesh->positions[i], glms_vec3_cross(right, vec3_from(vertex->normal))) /
                        recipe->tile;
    }
}

void kit_finish_object(Kit *kit) {
    for (size_t stuff = 0; stuff < STUFF_COUNT; stuff++) {
        Mesh *mesh = &kit->meshes[stuff];
        if (mesh->triangle_count == 0)
            continue;
        dress(kit, (Stuff)stuff, mesh);
        ARENA_PUSH(mesh->arena, kit->model->meshes, kit->model->mesh_count, *mesh);
        *mesh = (Mesh){.arena = mesh->arena};
    }
}

void kit_stand_at(Kit *kit, vec3s origin, float degrees) {
    kit->place = transform_place(transform_from_angles(VEC3(0, degrees, 0)), VEC3(1, 1, 1), origin);
}

uint32_t kit_segments(const Kit *kit, uint32_t full) {
    return MAX(MIN(full, 4), (uint32_t)((float)full * sqrtf(kit->detail)));
}

Coat kit_vary(Kit *kit, Coat coat, float spread) {
    const float factor = random_between(&kit->random, 1 - spread, 1 + spread);
    Coat varied = {coat.stuff, 0};
    for (int shift = 0; shift < 24; shift += 8)
        varied.rgb |= (uint32_t)MIN((float)((coat.rgb >> shift) & 0xFF) * factor, 255) << shift;
    return varied;
}

void kit_add_part(Kit *kit, Coat coat, const Transform *transform) {
    for (int c = 0; c < 3; c++) {
        const float factor = linear_from_srgb((float)((coat.rgb >> (16 - 8 * c)) & 0xFF) / 255);
        for (size_t i = 0; i < kit->part.vertex_count; i++)
            kit->part.vertices[i].color[c] = (uint8_t)lrintf((float)kit->part.vertices[i].color[c] * factor);
    }
    const Transform model_from_part = transform_compose(&kit->place, transform);
    mesh_append(&kit->meshes[coat.stuff], &kit->part, &model_from_part);
    kit->part.vertex_count = kit->part.triangle_count = 0;
}

void kit_quad(Kit *kit, Coat coat, vec3s corner, vec3s right, vec3s down) {
    mesh_add_quad(&kit->part, corner, right, down);
    kit_add_part(kit, coat, &IDENTITY);
}

void kit_box(Kit *kit, Coat coat, vec3s min, vec3s max) {
    mesh_add_box(&kit->part, &(Bounds){min, max});
    kit_add_part(kit, coat, &IDENTITY);
}

void kit_lathe(Kit *kit, Coat coat, vec3s base, const ProfilePoint *profile, size_t count,
               uint32_t segments) {
    mesh_add_lathe(&kit->part, profile, count, kit_segments(kit, segments));
    const Transform transform = transform_place(IDENTITY, VEC3(1, 1, 1), base);
    kit_add_part(kit, coat, &transform);
}

void kit_rod(Kit *kit, Coat coat, vec3s from, vec3s to, float radius, uint32_t segments) {
    const vec3s length = glms_vec3_sub(to, from);
    const vec3s along = vec3_unit_or(length, WORLD_UP);
    const vec3s across = glms_vec3_scale(vec3_across(along, VEC3(1, 0, 0)), 2 * radius);
    mesh_add_cylinder(&kit->part, kit_segments(kit, segments));
    kit_add_part(kit, coat,
                 &(Transform){{across, length, glms_vec3_cross(across, along)}, vec3_mix(from, to, 0.5F)});
}

void kit_ball(Kit *kit, Coat coat, vec3s center, vec3s size, uint32_t segments) {
    mesh_add_sphere(&kit->part, kit_segments(kit, segments));
    const Transform transform = transform_place(IDENTITY, size, center);
    kit_add_part(kit, coat, &transform);
}

void kit_smooth_part(Kit *kit) {
    Mesh *part = &kit->part;
    for (size_t i = 0; i < part->vertex_count; i++)
        memset(part->vertices[i].normal, 0, sizeof part->vertices[i].normal);
    for (uint32_t i = 0; i < 3 * part->triangle_count; i++) {
        const uint32_t *corners = &part->indices[i - i % 3];
        const vec3s area = triangle_area(part->positions[corners[0]], part->positions[corners[1]],
                                         part->positions[corners[2]]);
        for (int axis = 0; axis < 3; axis++)
            part->vertices[part->indices[i]].normal[axis] += area.raw[axis];
    }
}
