// Any bytes as a glTF or GLB file. One that is read must keep the promises of model.h.
#include "fuzz.h"

#include "scenes/model/gltf/read.h"

#include <stdlib.h>

static bool is_unit(const float *vector) {
    return fabsf(glms_vec3_norm(vec3_from(vector)) - 1) < 1e-3F;
}

static bool is_sound(const Mesh *mesh, const Scene *scene) {
    const Material *material = &mesh->material;
    const int32_t maps[] = {material->texture, material->normal_map, material->material_map,
                            material->emissive_map};
    bool sound = mesh->triangle_count > 0;
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        sound &= maps[i] == NO_TEXTURE || (size_t)maps[i] < scene->texture_count;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        sound &= mesh->indices[i] < mesh->vertex_count;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        sound &= is_unit(mesh->vertices[i].normal) && is_unit(mesh->vertices[i].tangent);
    return sound;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Text file = {.arena = &arena};
    text_append(&file, data, size);
    Scene scene = {0};
    Progress progress;
    progress_start(&progress, "fuzz");
    bool corrected = false;
    Error error;
    const Assets assets = {&arena, &arena, &scene, &progress, &corrected};
    Model model = {.path = "no-such-folder/fuzz.gltf"};
    if (gltf_read(&(Import){&assets, &arena, &model, &error}, &file))
        for (size_t i = 0; i < model.instance_count; i++)
            if (model.instances[i].mesh >= model.mesh_count ||
                !is_sound(&model.meshes[model.instances[i].mesh], &scene))
                abort();
    arena_free(&arena);
    return 0;
}
