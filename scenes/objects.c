#include "scenes/objects.h"

#include "scenes/camera.h"
#include "scenes/file/values.h"
#include "scenes/generated/models.h"
#include "scenes/model/read.h"
#include "scenes/motion/rig.h"

enum { ROUND_SEGMENTS = 64 };
static const float MIN_DETAIL = 1e-5F;

// What the scene makes of one of a model's meshes.
typedef struct MeshUse {
    size_t sharers;     // the objects that could draw one copy of it
    uint32_t shared[2]; // that copy among the scene's meshes, and its mirror image; each plus one
} MeshUse;

typedef struct OpenModel {
    Model model;
    MeshUse *uses;      // null for a shape, which is always put in world space
    uint32_t first_key; // of its animation, among the scene's
} OpenModel;

typedef struct Builder {
    const Assets *assets;
    const SceneSource *source;
    Layout *layout;
    bool subdivides;
    float detail;
    Mesh geometry; // of all the scene's meshes
    Model shapes[SHAPE_COUNT];
    OpenModel *models;
    size_t model_count;
    size_t triangles; // of all the objects together
    size_t lights_left_out;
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
    return string_starts_with(model->path, BUILTIN_PREFIX) && !path_is_model(model->path);
}

static bool same_animation(const AnimationChoice *a, const AnimationChoice *b) {
    return a->given == b->given && a->index == b->index &&
           (a->name && b->name ? string_equal(a->name, b->name) : a->name == b->name);
}

static bool find_model(Builder *builder, const ObjectSource *object, OpenModel *open, Error *error) {
    const Assets *assets = builder->assets;
    Model *model = &open->model;
    if (!object->model) {
        if (builder->shapes[object->shape].detail != builder->detail)
            builder->shapes[object->shape] = make_shape(assets->scratch, object->shape, builder->detail);
        *model = builder->shapes[object->shape];
        return true;
    }
    builder->layout->has_models = true;
    for (size_t i = 0; i < builder->model_count; i++) {
        *open = builder->models[i];
        if (string_equal(model->path, object->model) &&
            same_animation(&model->animation, &object->animation) &&
            (model->detail == builder->detail || !is_generated(model)))
            return true;
    }
    *model = (Model){.path = object->model, .detail = builder->detail, .animation = object->animation};
    if (is_generated(model) ? !generated_model(assets, model, error) : !model_read(assets, model, error))
        return false;
    if (object->animation.given && model->rig.node_count == 0)
        return FAIL(error, "animation: %s has no such animation that moves a mesh; those of FBX are not read",
                    model->path);
    open->first_key = rig_add_keys(assets->arena, &assets->scene->motion, &model->rig);
    open->uses = ARENA_NEW(assets->scratch, MeshUse, model->mesh_count);
    ARENA_PUSH(assets->scratch, builder->models, builder->model_count, *open);
    return true;
}

static size_t instance_count(const Model *model) {
    return model->instances ? model->instance_count : model->mesh_count;
}

static size_t mesh_of_instance(const Model *model, size_t instance) {
    return model->instances ? model->instances[instance].mesh : instance;
}

// The object's colour multiplies a model's; its other values replace the model's.
static bool make_material(const Assets *assets, const ObjectSource *object, Material *material,
                          Error *error) {
    material->color = glms_vec3_mul(material->color, object->color);
    material->params = material_params_override(material->params, object->material);
    if (object->opacity < 1) {
        material->opacity = object->opacity * (material->blending == BLENDING_NONE ? 1 : material->opacity);
        material->blending = MAX(material->blending, BLENDING_EVEN);
    }
    const TextureSampler sampler = object->model ? REPEATING_SAMPLER : CLAMPING_SAMPLER;
    return assets_texture(assets, (TextureRequest){object->texture, NULL, TEXTURE_SURFACE_COLOR, sampler},
                          &material->texture, error) &&
           assets_texture(assets, (TextureRequest){object->normal_map, NULL, TEXTURE_SURFACE_DATA, sampler},
                          &material->normal_map, error);
}

// Subdivision, paths, stuck decals and lightmaps give each object vertices of its own.
static bool can_share(const Builder *builder, const ObjectSource *source, const Mesh *mesh) {
    return !builder->subdivides && !object_source_has_path(source) &&
           !(source->as_parent && source->animation.given) &&
           !(mesh->lightmap_scale > 0 && (source->lightmap || builder->source->bake.given));
}

// Within these, a transform's cofactors and inverse are far from the ends of a float's range.
static bool is_well_conditioned(const Transform *transform) {
    float product = 1;
    for (int i = 0; i < 3; i++) {
        const float length = glms_vec3_norm(transform->axes[i]);
        if (!(length > 1e-6F && length < 1e6F))
            return false;
        product *= length;
    }
    return fabsf(transform_volume(transform)) > 0.01F * product;
}

static uint32_t add_mesh(Builder *builder, const Mesh *mesh, const Transform *transform) {
    Scene *scene = builder->assets->scene;
    Mesh *geometry = &builder->geometry;
    ARENA_PUSH(builder->assets->arena, scene->meshes, scene->mesh_count,
               (SceneMesh){3 * (uint32_t)geometry->triangle_count, (uint32_t)mesh->triangle_count,
                           (uint32_t)geometry->vertex_count, (uint32_t)mesh->vertex_count});
    mesh_append(geometry, mesh, transform);
    return (uint32_t)scene->mesh_count - 1;
}

// `use` is null if the object is to have a copy of its own, in world space.
static void give_mesh(Builder *builder, const Mesh *mesh, MeshUse *use, const Transform *world_from_mesh,
                      Object *object) {
    if (!use) {
        object->mesh = add_mesh(builder, mesh, world_from_mesh);
        return;
    }
    const bool mirrors = transform_volume(world_from_mesh) < 0;
    const Transform mirror = transform_place(IDENTITY, VEC3(mirrors ? -1.0F : 1.0F, 1, 1), VEC3(0, 0, 0));
    if (use->shared[mirrors] == 0)
        use->shared[mirrors] = add_mesh(builder, mesh, &mirror) + 1;
    object->mesh = use->shared[mirrors] - 1;
    object->has_transform = true;
    object->world_from_mesh = transform_compose(world_from_mesh, &mirror);
}

static bool bound_object(const Builder *builder, Object *object, Error *error) {
    const float limit = (float)MAX_COORDINATE;
    const Bounds world = {VEC3(-limit, -limit, -limit), VEC3(limit, limit, limit)};
    const SceneMesh *mesh = &builder->assets->scene->meshes[object->mesh];
    object->bounds = EMPTY_BOUNDS;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vec3s point =
            transform_point(&object->world_from_mesh, builder->geometry.positions[mesh->first_vertex + i]);
        if (!bounds_hold(&world, point))
            return FAIL(error, "a vertex is not finite, or is past the limit of %g m from the origin", limit);
        bounds_add_point(&object->bounds, point);
    }
    return true;
}

static void give_skinned_mesh(Builder *builder, const Mesh *mesh, const PlacedRig *rig,
                              const Instance *instance, Object *object) {
    const Transform *joints = skin_add_joints(builder->assets, rig, instance, object);
    // Of this transform, only whether it mirrors is kept.
    object->mesh = add_mesh(builder, mesh, &joints[0]);
    skin_add_vertices(builder->assets, mesh, object, joints, &builder->geometry);
}

static bool add_instance(Builder *builder, const ObjectSource *source, const OpenModel *open,
                         const PlacedRig *rig, size_t index, Error *error) {
    const Assets *assets = builder->assets;
    Scene *scene = assets->scene;
    const Model *model = &open->model;
    const Mesh *mesh = &model->meshes[mesh_of_instance(model, index)];
    MeshUse *use = open->uses ? &open->uses[mesh_of_instance(model, index)] : NULL;
    const Transform world_from_mesh =
        model->instances
            ? transform_compose(&source->world_from_object, &model->instances[index].model_from_mesh)
            : source->world_from_object;
    const bool shares =
        use && use->sharers > 1 && can_share(builder, source, mesh) && is_well_conditioned(&world_from_mesh);
    Material material = mesh->material;
    if (mesh->lacks_material)
        material.color = source->default_color;
    Object object = {(uint32_t)scene->triangle_count, (uint32_t)mesh->triangle_count,
                     (uint32_t)scene->material_count, mesh->layers ? mesh->layers : source->layers,
                     .world_from_mesh = IDENTITY,     .first_joint = rig->joint ? rig->joint - 1 : 0,
                     .joint_count = rig->joint > 0,   .as_parent = source->as_parent};
    if (model->instances && model->instances[index].joint_count > 0)
        give_skinned_mesh(builder, mesh, rig, &model->instances[index], &object);
    else
        give_mesh(builder, mesh, shares ? use : NULL, &world_from_mesh, &object);
    if (!make_material(assets, source, &material, error) || !bound_object(builder, &object, error))
        return false;
    Layout *layout = builder->layout;
    const float lightmap_scale = object_moves(&object) ? 0 : mesh->lightmap_scale;
    const ObjectLight light = {lightmap_scale, lightmap_scale > 0 ? source->lightmap : NULL};
    layout->lights = arena_reserve(assets->scratch, layout->lights, scene->object_count + 1, sizeof light);
    layout->lights[scene->object_count] = light;
    scene->triangle_count += mesh->triangle_count;
    ARENA_PUSH(assets->arena, scene->materials, scene->material_count, material);
    ARENA_PUSH(assets->arena, scene->objects, scene->object_count, object);
    progress_report(assets->progress, "placing meshes: %zu%%",
                    100 * scene->triangle_count / builder->triangles);
    return true;
}

// A scaled model keeps its look.
static void take_lights(Builder *builder, const Model *model, const Transform *world_from_model) {
    Scene *scene = builder->assets->scene;
    const float scale = glms_vec3_norm(transform_vector(world_from_model, VEC3(1, 1, 1))) / sqrtf(3);
    for (size_t i = 0; i < model->light_count && !builder->source->has_lights; i++) {
        const PointLight *own = &model->lights[i];
        const PointLight light = {
            transform_point(world_from_model, own->position),
            glms_vec3_clamp(glms_vec3_scale(own->color, scale * scale), 0, (float)MAX_BRIGHTNESS),
            glm_clamp(own->range * scale, (float)MIN_LENGTH, (float)MAX_COORDINATE)};
        if (scene->light_count < MAX_POINT_LIGHTS && glms_vec3_norm(light.position) <= MAX_COORDINATE)
            ARENA_PUSH(builder->assets->arena, scene->lights, scene->light_count, light);
        else
            builder->lights_left_out++;
        assets_mark_corrected(builder->assets);
    }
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

static bool add_object(Builder *builder, const ObjectSource *source, const OpenModel *open, Error *error) {
    const Model *model = &open->model;
    Scene *scene = builder->assets->scene;
    const bool moves = object_source_has_path(source) || source->animation.given;
    const PlacedRig rig =
        moves ? rig_place(builder->assets, source, &model->rig, open->first_key) : (PlacedRig){0};
    if (source->as_parent)
        scene->motion.parents[source->as_parent - 1] =
            (Parent){(uint32_t)scene->object_count, (uint32_t)instance_count(model), rig.joint,
                     source->stretches || source->animation.given};
    if (source->lightmap && object_source_has_path(source))
        log_warning("%s is left off an object that has a path, which takes probe light", source->lightmap);
    size_t without_uv = 0;
    for (size_t i = 0; i < instance_count(model); i++) {
        if (!add_instance(builder, source, open, &rig, i, error))
            return false;
        without_uv += model->meshes[mesh_of_instance(model, i)].lightmap_scale == 0;
    }
    if (source->lightmap && without_uv > 0)
        log_warning("%s: %zu of %zu meshes have no second uv set, so %s is left off them", model->path,
                    without_uv, instance_count(model), source->lightmap);
    take_camera(builder->layout, model, &source->world_from_object);
    take_lights(builder, model, &source->world_from_object);
    return true;
}

// Opens every model before any is placed, so that a scene past the limits is refused quickly.
static bool find_models(Builder *builder, OpenModel *models, Error *error) {
    builder->triangles = 0;
    size_t objects = 0;
    for (size_t i = 0; i < builder->source->object_count; i++) {
        const ObjectSource *source = &builder->source->objects[i];
        if (!find_model(builder, source, &models[i], error))
            return FAIL_IN(error, "objects[%zu]", i);
        const Model *model = &models[i].model;
        for (size_t instance = 0; instance < instance_count(model); instance++) {
            const size_t mesh = mesh_of_instance(model, instance);
            builder->triangles += model->meshes[mesh].triangle_count;
            if (models[i].uses)
                models[i].uses[mesh].sharers += can_share(builder, source, &model->meshes[mesh]);
        }
        objects += instance_count(model);
        if (builder->triangles > MAX_TRIANGLES || objects > MAX_OBJECTS)
            return FAIL(error, "objects[%zu]: past the limit of %d triangles or %d meshes", i, MAX_TRIANGLES,
                        MAX_OBJECTS);
    }
    return true;
}

static bool coarsen(Builder *builder, OpenModel *models, uint32_t most, Error *error) {
    while (builder->triangles > most) {
        if (builder->detail == MIN_DETAIL)
            return FAIL(error, "it cannot be made with fewer than %zu triangles, and %u were asked for",
                        builder->triangles, most);
        const float share = MIN((float)most / (float)builder->triangles, 0.8F);
        builder->detail = MAX(builder->detail * share, MIN_DETAIL);
        if (!find_models(builder, models, error))
            return false;
    }
    return true;
}

bool objects_build(const Assets *assets, const SceneSource *source, uint32_t most_triangles, Layout *layout,
                   Error *error) {
    *layout = (Layout){0};
    Builder builder = {
        assets, source, layout, most_triangles > 0, .detail = 1, .geometry = {.arena = assets->arena}};
    OpenModel *models = ARENA_NEW(assets->scratch, OpenModel, source->object_count);
    if (!find_models(&builder, models, error) ||
        (most_triangles > 0 && !coarsen(&builder, models, most_triangles, error)))
        return false;
    Motion *motion = &assets->scene->motion;
    motion->parents = ARENA_NEW(assets->arena, Parent, motion->parent_count);
    // Animated models come first, which keeps the array of bind poses short.
    for (int animated = 1; animated >= 0; animated--)
        for (size_t i = 0; i < source->object_count; i++)
            if (source->objects[i].animation.given == animated &&
                !add_object(&builder, &source->objects[i], &models[i], error))
                return FAIL_IN(error, "objects[%zu]", i);
    if (builder.lights_left_out > 0)
        log_warning("%s: left out: %zu point lights past the limit of %d", source->file,
                    builder.lights_left_out, MAX_POINT_LIGHTS);
    mesh_give_to_scene(&builder.geometry, assets->scene);
    return true;
}
