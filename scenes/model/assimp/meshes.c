#include "scenes/model/assimp/meshes.h"

#include "scenes/model/weld.h"

#include <string.h>

typedef struct AssimpMesh {
    const struct aiMesh *source;
    const AssimpMaterial *material;
    bool has_alpha;
} AssimpMesh;

static vec3s vec3_from_assimp(struct aiVector3D vector) {
    return VEC3(vector.x, vector.y, vector.z);
}

// Assimp's v runs up from the bottom.
static void read_uvs(const struct aiMesh *source, const AssimpMaterial *material, unsigned index,
                     SourceVertex *vertex) {
    const struct aiUVTransform *transform = &material->uv_transform;
    const struct aiVector3D *uvs =
        material->uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? source->mTextureCoords[material->uv_set] : NULL;
    if (uvs) {
        vertex->uv[0] = uvs[index].x * transform->mScaling.x + transform->mTranslation.x;
        vertex->uv[1] = 1 - (uvs[index].y * transform->mScaling.y + transform->mTranslation.y);
    }
    if (source->mTextureCoords[1]) {
        vertex->lightmap_uv[0] = source->mTextureCoords[1][index].x;
        vertex->lightmap_uv[1] = 1 - source->mTextureCoords[1][index].y;
    }
}

static SourceVertex read_vertex(const void *context, uint32_t index) {
    const AssimpMesh *mesh = context;
    const struct aiMesh *source = mesh->source;
    SourceVertex vertex = {vec3_from_assimp(source->mVertices[index]), .color = {1, 1, 1, 1}};
    if (source->mNormals)
        vertex.normal = vec3_from_assimp(source->mNormals[index]);
    if (source->mTangents && source->mBitangents) {
        vertex.tangent = vec3_from_assimp(source->mTangents[index]);
        vertex.mirrored = glms_vec3_dot(glms_vec3_cross(vertex.normal, vertex.tangent),
                                        vec3_from_assimp(source->mBitangents[index])) < 0;
    }
    read_uvs(source, mesh->material, index, &vertex);
    if (source->mColors[0]) {
        const struct aiColor4D color = source->mColors[0][index];
        memcpy(vertex.color, (const float[]){color.r, color.g, color.b, mesh->has_alpha ? color.a : 1},
               sizeof vertex.color);
    }
    return vertex;
}

// Assimp gives colours that have no alpha an alpha of 0, which a mask would cut away.
static bool has_alpha(const struct aiMesh *source) {
    for (unsigned i = 0; source->mColors[0] && i < source->mNumVertices; i++)
        if (source->mColors[0][i].a > 0)
            return true;
    return false;
}

bool assimp_mesh(Import *import, const struct aiMesh *source, const AssimpMaterial *material, Mesh *mesh) {
    *mesh = (Mesh){.arena = import->assets->scratch,
                   .material = material->material,
                   .lacks_material = material->made_up,
                   .lightmap_scale = source->mTextureCoords[1] ? 1 : 0};
    if (source->mNumBones > 0)
        import_omit(import, "skins (a skinned mesh stays in its bind pose)");
    if (source->mNumAnimMeshes > 0)
        import_omit(import, "morph targets");
    Arena scratch = {0};
    uint32_t *indices = ARENA_NEW(&scratch, uint32_t, 3 * (size_t)source->mNumFaces);
    const AssimpMesh context = {source, material, has_alpha(source)};
    TriangleSource triangles = {
        indices, 0, source->mNumVertices, source->mTangents && source->mBitangents, read_vertex, &context};
    for (unsigned i = 0; i < source->mNumFaces && !material->invisible; i++) {
        if (source->mFaces[i].mNumIndices == 3)
            memcpy(&indices[3 * triangles.triangle_count++], source->mFaces[i].mIndices, 3 * sizeof *indices);
        else
            import_omit(import, "points and lines");
    }
    const bool welded = mesh_weld(&triangles, mesh, import->error);
    arena_free(&scratch);
    return welded;
}
