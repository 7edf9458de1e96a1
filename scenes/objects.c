#include "scenes/objects.h"

#include "scenes/camera.h"
#include "scenes/file/values.h"
#include "scenes/generated/models.h"

enum { ROUND_SEGMENTS = 64 };
static const float MIN_DETAIL = 1e-5F;

typedef struct Builder {
    const Assets *assets;
    Layout *layout;
    float detail;
    Mesh world;
    Model shapes[SHAPE_COUNT];
    Model *models;
    size_t model_count;
    size_t triangles; // of all the objects together
} Builder;

static Model make_shape(Arena *arena, Shape shape, float detail) {
    const uint32_t segments = MAX(4, (uint32_t)(ROUND_SEGMENTS * sqrtf(detail)));
    Mesh *mesh = ARENA_NEW(arena, Mesh, 1);
    *mesh = (Mesh){.arena = arena, .material = DEFAULT_MATERIAL, .lightmap_scale = 1};
    if (shape == SHAPE_PLANE)
        mesh_add_quad(mesh, VEC3(-0.5F, 0, -0.5F), VEC3(1, 0, 0), VEC3(0, 0, 1));
    else if (shape == SHAPE_BOX)
        mesh_add_box(mesh, &(Bounds){VEC3(-0.5F, -0.5F, -0.5F), VEC3(0.5F, 0.5F, 0.5F)});
    else if (shape == SHAPE_SPHERE)
        mesh_add_sphere(mesh, segments);
    else
        mesh_add_cylinder(mesh, segments);
    return (Model){.detail = detail, .meshes = mesh, .mesh_count = 1};
}

static bool is_generated(const Model *model) {
    return string_starts_with(model->path, BUILTIN_PREFIX);
}

static bool find_model(Builder *builder, const ObjectSource *object, Model *model, Error *error) {
    const Assets *assets = builder->assets;
    if (!object->model) {
        if (builder->shapes[object->shape].detail != builder->detail)
            builder->shapes[object->shape] = make_shape(assets->scratch, object->shape, builder->detail);
        *model = builder->shapes[object->shape];
        return true;
    }
    builder->layout->has_models = true;
    for (size_t i = 0; i < builder->model_count; i++) {
        *model = builder->models[i];
        if (string_equal(model->path, object->model) &&
            (model->detail == builder->detail || !is_generated(model)))
            return true;
    }
    *model = (Model){.path = object->model, .detail = builder->detail};
    if (is_generated(model) ? !generated_model(assets, model, error) : !model_import(assets, model, error))
        return false;
    ARENA_PUSH(assets->scratch, builder->models, builder->model_count, *model);
    return true;
}

// The object's colour multiplies a model's; its other values replace the model's.
static bool make_material(const Assets *assets, const ObjectSource *object, Material *material,
                          Error *error) {
    material->color = glms_vec3_mul(material->color, object->color);
    material->params = material_params_override(material->params, object->material);
    const bool repeats = object->model != NULL;
    return assets_texture(assets, (TextureRequest){object->texture, NULL, TEXTURE_SURFACE_COLOR, repeats},
                          &material->texture, error) &&
           assets_texture(assets, (TextureRequest){object->normal_map, NULL, TEXTURE_SURFACE_DATA, repeats},
                          &material->normal_map, error);
}

static bool add_mesh(Builder *builder, const ObjectSource *source, const Mesh *mesh, Error *error) {
    const Assets *assets = builder->assets;
    Scene *scene = assets->scene;
    Mesh *world = &builder->world;
    Material material = mesh->material;
    if (mesh->lacks_material)
        material.color = source->default_color;
    if (!make_material(assets, source, &material, error))
        return false;
    Object object = {(uint32_t)world->triangle_count, (uint32_t)mesh->triangle_count,
                     (uint32_t)scene->material_count, mesh->layers ? mesh->layers : source->layers,
                     .bounds = EMPTY_BOUNDS,          .mesh = (uint32_t)scene->mesh_count,
                     .world_from_mesh = IDENTITY};
    const SceneMesh range = {3 * (uint32_t)world->triangle_count, (uint32_t)mesh->triangle_count,
                             (uint32_t)world->vertex_count, (uint32_t)mesh->vertex_count};
    ARENA_PUSH(assets->arena, scene->meshes, scene->mesh_count, range);
    scene->triangle_count += mesh->triangle_count;
    const ObjectLight light = {mesh->lightmap_scale, mesh->lightmap_scale > 0 ? source->lightmap : NULL};
    mesh_append(world, mesh, &source->world_from_object);
    const float limit = (float)MAX_COORDINATE;
    for (size_t i = range.first_vertex; i < world->vertex_count; i++) {
        if (!bounds_hold(&(Bounds){VEC3(-limit, -limit, -limit), VEC3(limit, limit, limit)},
                         world->positions[i]))
            return FAIL(error, "a vertex is not finite, or is past the limit of %g m from the origin", limit);
        bounds_add_point(&object.bounds, world->positions[i]);
    }
    Layout *layout = builder->layout;
    layout->lights = arena_reserve(assets->scratch, layout->lights, scene->object_count + 1, sizeof light);
    layout->lights[scene->object_count] = light;
    ARENA_PUSH(assets->arena, scene->materials, scene->material_count, material);
    ARENA_PUSH(assets->arena, scene->objects, scene->object_count, object);
    return true;
}

static void take_camera(Layout *layout, const Model *model, const Transform *world_from_model) {
    if (!model->has_camera || layout->camera.given)
        return;
    Camera camera = model->camera;
    const vec3s forward = transform_vector(world_from_model, camera.forward);
    const vec3s up = transform_vector(world_from_model, camera.up);
    camera.position = transform_point(world_from_model, camera.position);
    camera.near *= glms_vec3_norm(forward);
    camera.far *= glms_vec3_norm(forward);
    camera.ortho_height *= glms_vec3_norm(up);
    camera_aim(&camera, forward, up);
    layout->camera = (CameraSource){true, camera};
}

static bool add_object(Builder *builder, const ObjectSource *source, const Model *model, Error *error) {
    size_t without_uv = 0;
    for (size_t i = 0; i < model->mesh_count; i++) {
        if (!add_mesh(builder, source, &model->meshes[i], error))
            return false;
        without_uv += model->meshes[i].lightmap_scale == 0;
    }
    if (source->lightmap && without_uv > 0)
        log_warning("%s: %zu of %zu meshes have no second uv set, so %s is left off them", model->path,
                    without_uv, model->mesh_count, source->lightmap);
    take_camera(builder->layout, model, &source->world_from_object);
    return true;
}

// Opens every model before any is placed, so that a scene past the limits is refused quickly.
static bool find_models(Builder *builder, const SceneSource *source, Model *models, Error *error) {
    builder->triangles = 0;
    size_t meshes = 0;
    for (size_t i = 0; i < source->object_count; i++) {
        if (!find_model(builder, &source->objects[i], &models[i], error))
            return FAIL_IN(error, "objects[%zu]", i);
        for (size_t m = 0; m < models[i].mesh_count; m++)
            builder->triangles += models[i].meshes[m].triangle_count;
        meshes += models[i].mesh_count;
        if (builder->triangles > MAX_TRIANGLES || meshes > MAX_OBJECTS)
            return FAIL(error, "objects[%zu]: past the limit of %d triangles or %d meshes", i, MAX_TRIANGLES,
                        MAX_OBJECTS);
    }
    return true;
}

static bool coarsen(Builder *builder, const SceneSource *source, Model *models, uint32_t most, Error *error) {
    while (builder->triangles > most) {
        if (builder->detail == MIN_DETAIL)
            return FAIL(error, "it cannot be made with fewer than %zu triangles, and %u were asked for",
                        builder->triangles, most);
        const float share = MIN((float)most / (float)builder->triangles, 0.8F);
        builder->detail = MAX(builder->detail * share, MIN_DETAIL);
        if (!find_models(builder, source, models, error))
            return false;
    }
    return true;
}

bool objects_build(const Assets *assets, const SceneSource *source, uint32_t most_triangles, Layout *layout,
                   Error *error) {
    *layout = (Layout){0};
    Builder builder = {assets, layout, .detail = 1, .world = {.arena = assets->arena}};
    Model *models = ARENA_NEW(assets->scratch, Model, source->object_count);
    if (!find_models(&builder, source, models, error) ||
        (most_triangles > 0 && !coarsen(&builder, source, models, most_triangles, error)))
        return false;
    for (size_t i = 0; i < source->object_count; i++)
        if (!add_object(&builder, &source->objects[i], &models[i], error))
            return FAIL_IN(error, "objects[%zu]", i);
    mesh_give_to_scene(&builder.world, assets->scene);
    return true;
}
