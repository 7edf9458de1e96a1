#include "scenes/model/read.h"

#include "scenes/camera.h"
#include "scenes/limits.h"
#include "scenes/model/assimp/read.h"
#include "scenes/model/gltf/read.h"
#include "scenes/paths.h"

// Where the file has no usable clip planes, they are fitted to the model.
static bool finish_camera(Model *model, Error *error) {
    Camera *camera = &model->camera;
    if (!(glms_vec3_norm(camera->position) <= MAX_COORDINATE))
        return FAIL(error, "its camera is not finite, or is past the limit of %g m from the origin",
                    MAX_COORDINATE);
    Bounds bounds = {camera->position, camera->position};
    for (const Instance *instance = model->instances; instance < model->instances + model->instance_count;
         instance++) {
        const Mesh *mesh = &model->meshes[instance->mesh];
        for (size_t v = 0; v < mesh->vertex_count; v++)
            bounds_add_point(&bounds, transform_point(&instance->model_from_mesh, mesh->positions[v]));
    }
    if (camera->near > MAX_COORDINATE)
        camera->near = 0;
    if (camera->far <= camera->near || camera->far > MAX_FAR)
        camera->far = 2 * (glms_vec3_norm(bounds_size(&bounds)) + camera->near + (float)MIN_LENGTH);
    if (camera->near < (float)MIN_LENGTH)
        camera->near = camera->far / 4000;
    return true;
}

static bool run(Import *import) {
    Text file;
    Model *model = import->model;
    const char *path = model->path;
    if (!import_read_file(import, path, &file, import->error))
        return false;
    if (file.length == 0)
        return FAIL(import->error, "%s: the file is empty", path);
    if (string_starts_with(text_string(&file), "version https://git-lfs"))
        return FAIL(import->error, "%s: this is a Git LFS pointer, not the model; run 'git lfs pull'", path);
    const bool is_gltf = string_ends_with_nocase(path, ".gltf") || string_ends_with_nocase(path, ".glb");
    if (!(is_gltf ? gltf_read(import, &file) : assimp_read(import, &file)))
        return false;
    for (size_t i = 0; i < import->omissions.count; i++)
        log_warning("%s: left out: %s", path, import->omissions.items[i]);
    if (model->instance_count == 0)
        return FAIL(import->error, "%s: it has no triangles to draw", path);
    return !model->has_camera || finish_camera(model, import->error) || FAIL_IN(import->error, "%s", path);
}

bool model_read(const Assets *assets, Model *model, Error *error) {
    if (!path_is_model(model->path))
        return FAIL(error, "%s: a model's name ends in .glb, .gltf, .obj or .fbx", model->path);
    Arena arena = {0};
    const bool read = run(&(Import){assets, &arena, model, error});
    arena_free(&arena);
    return read;
}
