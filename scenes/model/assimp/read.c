#include "scenes/model/assimp/read.h"

#include "scenes/camera.h"
#include "scenes/model/assimp/fbx.h"
#include "scenes/model/assimp/files.h"
#include "scenes/model/assimp/hidden.h"
#include "scenes/model/assimp/meshes.h"
#include "scenes/model/assimp/obj.h"

#include <assimp/cimport.h>
#include <assimp/version.h>

enum { MOST_NAMES_SHOWN = 8 };

typedef struct NodeWalk {
    Import *import;
    const struct aiScene *source;
    Strings lod_groups;
    Text hidden_names[HIDDEN_COUNT];
    size_t hidden_counts[HIDDEN_COUNT];
} NodeWalk;

static Transform transform_from_assimp(const struct aiMatrix4x4 *m) {
    return (Transform){{VEC3(m->a1, m->b1, m->c1), VEC3(m->a2, m->b2, m->c2), VEC3(m->a3, m->b3, m->c3)},
                       VEC3(m->a4, m->b4, m->c4)};
}

// An FBX file states its own axes, and its unit in centimetres. Only some versions of assimp put them in the
// root's transform, so this takes its place.
static Transform fbx_root_transform(const struct aiScene *source) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double metres = metadata_number_or(source->mMetaData, "UnitScaleFactor", 100) / 100;
    Transform transform = {0};
    for (int ours = 0; ours < 3; ours++)
        for (int theirs = 0; theirs < 3; theirs++)
            if (metadata_number_or(source->mMetaData, keys[ours][0], ours) == theirs)
                transform.axes[theirs].raw[ours] =
                    (float)copysign(metres, metadata_number_or(source->mMetaData, keys[ours][1], 1));
    return transform;
}

// An FBX camera looks along its node's +X. Assimp gave its whole horizontal angle before 5.3, and half since.
static void take_fbx_camera(Import *import, const struct aiScene *source, const struct aiNode *node,
                            const Transform *model_from_node) {
    if (import->model->has_camera || source->mNumCameras == 0 ||
        !string_equal(source->mCameras[0]->mName.data, node->mName.data))
        return;
    const struct aiCamera *lens = source->mCameras[0];
    const bool halved = aiGetVersionMajor() > 5 || aiGetVersionMinor() >= 3;
    const double tangent = tan(lens->mHorizontalFOV / (halved ? 1.0 : 2.0)) / lens->mAspect;
    // Rounded, so that libm's last bit cannot move a scattered decal.
    const double fov_y = round(atan(tangent) * 360 / GLM_PI * 100) / 100;
    Camera camera = {model_from_node->origin,
                     .fov_y = fov_y >= MIN_FOV_Y && fov_y <= MAX_FOV_Y ? (float)fov_y : DEFAULT_CAMERA.fov_y};
    camera_aim(&camera, model_from_node->axes[0], model_from_node->axes[1]);
    import->model->camera = camera;
    import->model->has_camera = true;
}

static bool has_meshes(const struct aiNode *node, int depth) {
    bool found = node->mNumMeshes > 0;
    for (unsigned i = 0; i < node->mNumChildren && !found && depth < MAX_NODE_DEPTH; i++)
        found = has_meshes(node->mChildren[i], depth + 1);
    return found;
}

// Converts the mesh when it is first used.
static bool place_mesh(const NodeWalk *walk, unsigned index, const Transform *model_from_mesh) {
    const struct aiMesh *original = walk->source->mMeshes[index];
    Mesh *mesh = &walk->import->model->meshes[index];
    AssimpMaterial material;
    return (mesh->arena ||
            (assimp_material(walk->import, walk->source, original->mMaterialIndex, &material) &&
             assimp_mesh(walk->import, original, &material, mesh))) &&
           import_add_instance(walk->import, &(Instance){index, *model_from_mesh});
}

static bool walk_node(NodeWalk *walk, const struct aiNode *node, const Transform *model_from_node,
                      int depth) {
    if (depth > MAX_NODE_DEPTH)
        return FAIL(walk->import->error, "past the limit of nodes nested %d deep", MAX_NODE_DEPTH);
    take_fbx_camera(walk->import, walk->source, node, model_from_node);
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (!place_mesh(walk, node->mMeshes[i], model_from_node))
            return false;
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i];
        const Hidden hidden = child_hidden(node, i, &walk->lod_groups);
        if (hidden != NOT_HIDDEN && has_meshes(child, depth)) {
            if (++walk->hidden_counts[hidden] <= MOST_NAMES_SHOWN)
                text_add_item(&walk->hidden_names[hidden], ", ", "%.*s", (int)node_name_length(child),
                              child->mName.data);
            continue;
        }
        const Transform local = transform_from_assimp(&child->mTransformation);
        const Transform model_from_child = transform_compose(model_from_node, &local);
        if (!walk_node(walk, child, &model_from_child, depth + 1))
            return false;
    }
    return true;
}

static bool convert(NodeWalk *walk, bool is_fbx) {
    static const char *const reasons[HIDDEN_COUNT] = {[HIDDEN_NODE] = "hidden meshes",
                                                      [HIDDEN_LOD] = "coarser LOD levels",
                                                      [HIDDEN_COLLISION] = "collision hulls"};
    Import *import = walk->import;
    const struct aiScene *source = walk->source;
    import->model->mesh_count = source->mNumMeshes;
    import->model->meshes = ARENA_NEW(import->assets->scratch, Mesh, source->mNumMeshes);
    for (int i = 0; i < HIDDEN_COUNT; i++)
        walk->hidden_names[i].arena = import->arena;
    const Transform root =
        is_fbx ? fbx_root_transform(source) : transform_from_assimp(&source->mRootNode->mTransformation);
    if (!walk_node(walk, source->mRootNode, &root, 0))
        return false;
    for (int i = 0; i < HIDDEN_COUNT; i++) {
        if (walk->hidden_counts[i] == 0)
            continue;
        if (walk->hidden_counts[i] > MOST_NAMES_SHOWN)
            text_add(&walk->hidden_names[i], " and %zu more", walk->hidden_counts[i] - MOST_NAMES_SHOWN);
        import_omit(import, "%s (%s)", reasons[i], text_string(&walk->hidden_names[i]));
        assets_mark_corrected(import->assets);
    }
    if (source->mNumAnimations > 0)
        import_omit(import, "animations");
    if (source->mNumLights > 0)
        import_omit(import, "its lights");
    return true;
}

bool assimp_read(Import *import, const Text *file) {
    const bool is_fbx = string_ends_with_nocase(import->model->path, ".fbx");
    NodeWalk walk = {import};
    Text contents = *file;
    const bool read = (is_fbx ? fbx_prepare(import, &contents, &walk.lod_groups)
                              : obj_respell(import, file, &contents, import->error)) &&
                      assimp_run(import, &contents, &walk.source) && convert(&walk, is_fbx);
    aiReleaseImport(walk.source);
    return read || FAIL_IN(import->error, "%s", import->model->path);
}
