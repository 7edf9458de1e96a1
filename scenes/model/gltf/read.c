// Walks the default scene's nodes, and places their meshes, camera and lights.
#include "scenes/model/gltf/read.h"

#include "scenes/camera.h"
#include "scenes/limits.h"
#include "scenes/model/gltf/animation.h"
#include "scenes/model/gltf/primitive.h"

#include <string.h>

typedef struct NodeWalk {
    Gltf gltf;
    uint32_t *parents;
    GltfMaterial *materials; // the file's, then the default one
    uint32_t *first_mesh; // for each of the file's meshes: its first primitive's place in the model plus one
    Pose *poses;          // for each skin
    GltfAnimation animation;
    Palette *palettes; // for each of the model's meshes; their nodes are the rig's
    size_t visits;
} NodeWalk;

static bool is_understood(const char *extension) {
    static const char *const names[] = {"KHR_texture_transform",
                                        "KHR_draco_mesh_compression",
                                        "KHR_mesh_quantization",
                                        "EXT_meshopt_compression",
                                        "KHR_meshopt_compression",
                                        "EXT_mesh_gpu_instancing",
                                        "EXT_texture_webp",
                                        "KHR_lights_punctual",
                                        "KHR_materials_emissive_strength",
                                        "KHR_materials_pbrSpecularGlossiness",
                                        "KHR_node_visibility"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (string_equal(extension, names[i]))
            return true;
    return false;
}

// Without these only the look changes. Without any other that is required, the triangles could be wrong.
static bool can_be_left_out(const char *extension) {
    return strstr(extension, "_materials_") || strstr(extension, "_lights_") ||
           strstr(extension, "_texture_") || string_equal(extension, "KHR_animation_pointer");
}

static bool check_extensions(const Gltf *gltf, const char *key, bool required) {
    const Json list = json_member(&gltf->root, key);
    for (size_t i = 0; i < json_array_size(list.value); i++) {
        const char *name = "";
        if (!json_to_string(gltf->arena, json_item(&list, i), &name, gltf->error))
            return false;
        if (is_understood(name))
            continue;
        if (required && !can_be_left_out(name))
            return JSON_FAIL(gltf->root, gltf->error,
                             "it needs %s, which decalbench cannot read; export it without", name);
        import_omit(gltf->import, "the extension %s", name);
    }
    return true;
}

static bool find_material(NodeWalk *walk, Json index, const GltfMaterial **material) {
    Gltf *gltf = &walk->gltf;
    Json json = {.index = json_array_size(gltf->lists[GLTF_MATERIALS].value)};
    if (index.value && !gltf_follow(gltf, &gltf->lists[GLTF_MATERIALS], index, &json))
        return false;
    *material = &walk->materials[json.index];
    return (*material)->is_read || gltf_material_read(gltf, &json, &walk->materials[json.index]);
}

static bool has_joints(const Json *primitive) {
    const Json attributes = json_member(primitive, "attributes");
    return json_member(&attributes, "JOINTS_0").value && json_member(&attributes, "WEIGHTS_0").value;
}

// Appends a mesh to the model for each primitive.
static bool add_primitives(NodeWalk *walk, const Json *primitives, const Pose *pose) {
    Import *import = walk->gltf.import;
    for (size_t i = 0; i < json_array_size(primitives->value); i++) {
        const Json primitive = json_item(primitives, i);
        const Json material_index = json_member(&primitive, "material");
        const GltfMaterial *material = NULL;
        if (!find_material(walk, material_index, &material))
            return false;
        Mesh mesh = {import->assets->scratch, .material = material->material,
                     .lacks_material = !material_index.value};
        const Pose *own = has_joints(&primitive) ? pose : NULL;
        Palette palette = {0};
        if (!material->invisible && !primitive_read(&walk->gltf, &primitive, material, own,
                                                    own && walk->animation.channels ? &palette : NULL, &mesh))
            return false;
        for (size_t k = 0; k < palette.count; k++)
            if (!animation_rig_node(&walk->animation, palette.joints[k].node, &palette.joints[k].node))
                return false;
        walk->palettes =
            arena_reserve(walk->gltf.arena, walk->palettes, import->model->mesh_count + 1, sizeof palette);
        walk->palettes[import->model->mesh_count] = palette;
        ARENA_PUSH(mesh.arena, import->model->meshes, import->model->mesh_count, mesh);
        if (import->model->mesh_count > MAX_OBJECTS)
            return JSON_FAIL(primitive, import->error, "past the limit of %d meshes", MAX_OBJECTS);
    }
    return true;
}

static bool is_near(vec3s a, vec3s b, float scale) {
    return glms_vec3_distance(a, b) <= 1e-3F * scale;
}

static bool find_pose(NodeWalk *walk, Json index, const Transform *model_from_node, const Pose **pose) {
    Gltf *gltf = &walk->gltf;
    Json skin;
    if (!gltf_follow(gltf, &gltf->lists[GLTF_SKINS], index, &skin))
        return false;
    *pose = &walk->poses[skin.index];
    if ((*pose)->joint_count == 0 && !skin_rest_pose(gltf, walk->parents, &skin, &walk->poses[skin.index]))
        return false;
    // Release 0.1 drew the bind pose, under the node's transform.
    const float scale = glms_vec3_norm(model_from_node->axes[0]);
    bool same = true;
    for (const Transform *joint = (*pose)->model_from_mesh;
         joint < (*pose)->model_from_mesh + (*pose)->joint_count; joint++)
        for (int axis = 0; axis < 3; axis++)
            same &= is_near(joint->axes[axis], model_from_node->axes[axis], scale) &&
                    is_near(joint->origin, model_from_node->origin, scale);
    if (!same)
        assets_mark_corrected(gltf->import->assets);
    return true;
}

// A mesh that its node's animation moves is a skin of one joint, which may then scale to nothing and back.
static bool place_instance(NodeWalk *walk, const Json *node, uint32_t mesh, const Transform *model_from_node,
                           const Transform *node_from_mesh) {
    Import *import = walk->gltf.import;
    Instance instance = {mesh, IDENTITY, walk->palettes[mesh].joints, walk->palettes[mesh].count};
    if (instance.joint_count == 0 && animation_moves(&walk->animation, node->index)) {
        Joint joint = {.node_from_mesh = *node_from_mesh};
        if (!animation_rig_node(&walk->animation, node->index, &joint.node))
            return false;
        instance.joints = arena_copy(import->assets->scratch, &joint, 1, sizeof joint);
        instance.joint_count = 1;
    }
    if (instance.joint_count == 0)
        instance.model_from_mesh = transform_compose(model_from_node, node_from_mesh);
    return import_add_instance(import, &instance) || JSON_FAIL_IN(*node, import->error);
}

static bool place_mesh(NodeWalk *walk, const Json *node, const Transform *model_from_node) {
    Gltf *gltf = &walk->gltf;
    const Json skin = json_member(node, "skin");
    const Pose *pose = NULL;
    Json mesh;
    if (!gltf_follow(gltf, &gltf->lists[GLTF_MESHES], json_member(node, "mesh"), &mesh) ||
        (skin.value && !find_pose(walk, skin, model_from_node, &pose)))
        return false;
    const Json primitives = json_member(&mesh, "primitives");
    const bool known = !pose && walk->first_mesh[mesh.index] > 0;
    const uint32_t first =
        known ? walk->first_mesh[mesh.index] - 1 : (uint32_t)gltf->import->model->mesh_count;
    if (!json_expect_array(primitives, 0, SIZE_MAX, gltf->error) ||
        (!known && !add_primitives(walk, &primitives, pose)))
        return false;
    if (!pose)
        walk->first_mesh[mesh.index] = first + 1;
    Arena scratch = {0};
    Transform *copies = NULL;
    size_t count = 0;
    bool placed = node_instance_transforms(gltf, &scratch, node, &copies, &count);
    for (uint32_t i = 0; i < json_array_size(primitives.value) && placed; i++) {
        const Json primitive = json_item(&primitives, i);
        // Joints alone place a skinned mesh.
        const Transform *outer = pose && has_joints(&primitive) ? &IDENTITY : model_from_node;
        for (size_t copy = 0; copy < count && placed; copy++)
            placed = place_instance(walk, node, first + i, outer, &copies[copy]);
    }
    arena_free(&scratch);
    return placed;
}

// `far` stays 0 where the file's is infinite.
static bool place_camera(const Gltf *gltf, Json index, const Transform *model_from_node) {
    Json json;
    if (!gltf_follow(gltf, &gltf->lists[GLTF_CAMERAS], index, &json))
        return false;
    const Json orthographic = json_member(&json, "orthographic");
    const Json lens = orthographic.value ? orthographic : json_member(&json, "perspective");
    Camera camera = {.position = model_from_node->origin};
    double radians = DEFAULT_CAMERA.fov_y * GLM_PI / 180;
    Error cause;
    if (!json_to_number(json_member(&lens, "yfov"), MIN_FOV_Y * GLM_PI / 180, MAX_FOV_Y * GLM_PI / 180,
                        &radians, &cause) ||
        !json_to_float(json_member(&lens, "ymag"), -MAX_COORDINATE, MAX_COORDINATE, &camera.ortho_height,
                       &cause) ||
        !json_to_float(json_member(&lens, "znear"), 0, FLT_MAX, &camera.near, &cause) ||
        !json_to_float(json_member(&lens, "zfar"), 0, FLT_MAX, &camera.far, &cause)) {
        import_omit(gltf->import, "a camera (%s)", cause.message);
        return true;
    }
    camera.fov_y = (float)(radians * 180 / GLM_PI);
    camera.ortho_height = 2 * fabsf(camera.ortho_height);
    camera_aim(&camera, glms_vec3_negate(model_from_node->axes[2]), model_from_node->axes[1]);
    gltf->import->model->camera = camera;
    gltf->import->model->has_camera = true;
    return true;
}

// Its range stays 0 where the file's is infinite.
static bool place_light(const Gltf *gltf, Json index, const Transform *model_from_node) {
    const Json extension = gltf_extension(&gltf->root, "KHR_lights_punctual");
    const Json lights = json_member(&extension, "lights");
    PointLight light = {model_from_node->origin, VEC3(1, 1, 1)};
    const char *type = "";
    float candelas = 1;
    Json json;
    if (!gltf_follow(gltf, &lights, index, &json) ||
        !json_to_string(gltf->arena, json_member(&json, "type"), &type, gltf->error) ||
        !json_to_floats(json_member(&json, "color"), 3, 0, MAX_BRIGHTNESS, light.color.raw, gltf->error) ||
        !json_to_float(json_member(&json, "intensity"), 0, 1e20, &candelas, gltf->error) ||
        !json_to_float(json_member(&json, "range"), 0, FLT_MAX, &light.range, gltf->error))
        return false;
    // A white matte surface reflects 1 / pi of its illuminance.
    light.color = glms_vec3_scale(light.color, candelas / GLM_PIf);
    Model *model = gltf->import->model;
    if (!string_equal(type, "point"))
        import_omit(gltf->import, "%s lights", type);
    else if (glms_vec3_max(light.color) > 0)
        ARENA_PUSH(gltf->import->assets->scratch, model->lights, model->light_count, light);
    return true;
}

static bool walk_node(NodeWalk *walk, const Json *node, const Transform *model_from_parent, int depth) {
    Gltf *gltf = &walk->gltf;
    if (depth >= MAX_NODE_DEPTH || ++walk->visits > MAX_NODES)
        return JSON_FAIL(gltf->root, gltf->error, "its nodes are past the limit of %d, nested %d deep",
                         MAX_NODES, MAX_NODE_DEPTH);
    if (json_is_false(json_object_get(gltf_extension(node, "KHR_node_visibility").value, "visible"))) {
        import_omit(gltf->import, "hidden nodes");
        assets_mark_corrected(gltf->import->assets);
        return true;
    }
    Transform local;
    if (!node_local_transform(gltf, node, &local))
        return false;
    const Transform placed = transform_compose(model_from_parent, &local);
    const Json camera = json_member(node, "camera");
    const Json lighting = gltf_extension(node, "KHR_lights_punctual");
    const Json children = json_member(node, "children");
    if ((json_member(node, "mesh").value && !place_mesh(walk, node, &placed)) ||
        (camera.value && !gltf->import->model->has_camera && !place_camera(gltf, camera, &placed)) ||
        (lighting.value && !place_light(gltf, json_member(&lighting, "light"), &placed)) ||
        !json_expect_array(children, 0, SIZE_MAX, gltf->error))
        return false;
    for (size_t i = 0; i < json_array_size(children.value); i++) {
        Json child;
        if (!gltf_follow(gltf, &gltf->lists[GLTF_NODES], json_item(&children, i), &child) ||
            !walk_node(walk, &child, &placed, depth + 1))
            return false;
    }
    return true;
}

// A file with no scenes is a library, of which every node is taken.
static bool walk_scene(NodeWalk *walk) {
    const Gltf *gltf = &walk->gltf;
    const Json *scenes = &gltf->lists[GLTF_SCENES];
    const Json *nodes = &gltf->lists[GLTF_NODES];
    const Json chosen = json_member(&gltf->root, "scene");
    Json scene = json_item(scenes, 0);
    if (json_array_size(scenes->value) > 1)
        import_omit(gltf->import, "every scene but the default one");
    if (scene.value && chosen.value && !gltf_follow(gltf, scenes, chosen, &scene))
        return false;
    const Json roots = json_member(&scene, "nodes");
    for (size_t i = 0; i < json_array_size(scene.value ? roots.value : nodes->value); i++) {
        Json node = json_item(nodes, i);
        if (scene.value && !gltf_follow(gltf, nodes, json_item(&roots, i), &node))
            return false;
        if ((scene.value || walk->parents[i] == 0) && !walk_node(walk, &node, &IDENTITY, 0))
            return false;
    }
    return true;
}

// Pictures have no exposure, and Blender's default lamp is 54,000 candelas.
static void finish_lights(Import *import) {
    const float brightest_kept = 100;
    const float faintest_seen = 1.0F / 1024;
    const Model *model = import->model;
    float brightest = brightest_kept;
    for (size_t i = 0; i < model->light_count; i++)
        brightest = MAX(brightest, glms_vec3_max(model->lights[i].color));
    if (brightest > brightest_kept)
        import_omit(import, "the full strength of its lights (all are %.3g times dimmer)",
                    brightest / brightest_kept);
    for (PointLight *light = model->lights; light && light < model->lights + model->light_count; light++) {
        light->color = glms_vec3_scale(light->color, brightest_kept / brightest);
        if (light->range == 0)
            light->range = sqrtf(glms_vec3_max(light->color) / faintest_seen);
    }
}

static bool read_open(NodeWalk *walk) {
    const Gltf *gltf = &walk->gltf;
    walk->parents = nodes_find_parents(gltf);
    walk->materials =
        ARENA_NEW(gltf->arena, GltfMaterial, json_array_size(gltf->lists[GLTF_MATERIALS].value) + 1);
    walk->first_mesh = ARENA_NEW(gltf->arena, uint32_t, json_array_size(gltf->lists[GLTF_MESHES].value));
    walk->poses = ARENA_NEW(gltf->arena, Pose, json_array_size(gltf->lists[GLTF_SKINS].value));
    if (!check_extensions(gltf, "extensionsRequired", true) ||
        !check_extensions(gltf, "extensionsUsed", false) ||
        !animation_read(&walk->gltf, walk->parents, &walk->animation) || !walk_scene(walk))
        return false;
    finish_lights(gltf->import);
    return true;
}

bool gltf_read(Import *import, const Text *file) {
    NodeWalk walk = {0};
    const bool read = gltf_open(import, file, &walk.gltf) && read_open(&walk);
    json_release(&walk.gltf.root);
    return read;
}
