// Welding, normals and tangents are done here, since assimp's differ between its versions.
#include "scenes/model/assimp/import.h"

#include "scenes/file/source.h"

#include <string.h>

typedef struct Corner {
    vec3s position;
    Vertex vertex;
} Corner;

// A hash table of a mesh's vertices, each stored as its index plus one.
typedef struct Welder {
    Mesh *mesh;
    uint32_t *slots;
    size_t slot_count;
} Welder;

static vec3s vec3_from_assimp(struct aiVector3D vector) {
    return VEC3(vector.x, vector.y, vector.z);
}

static uint32_t weld(Welder *welder, const Corner *corner) {
    Mesh *mesh = welder->mesh;
    size_t slot = hash_bytes(0, corner, sizeof *corner) % welder->slot_count;
    for (; welder->slots[slot]; slot = (slot + 1) % welder->slot_count) {
        const uint32_t index = welder->slots[slot] - 1;
        const Corner known = {mesh->positions[index], mesh->vertices[index]};
        if (memcmp((const uint8_t *)&known, (const uint8_t *)corner, sizeof known) == 0)
            return index;
    }
    welder->slots[slot] = mesh_add_vertex(mesh, corner->position, corner->vertex) + 1;
    return welder->slots[slot] - 1;
}

// Assimp's v runs up from the bottom, whatever the format.
static void read_uvs(const struct aiMesh *source, const ImportedMaterial *material, unsigned index,
                     Vertex *vertex) {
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

static Corner read_corner(const struct aiMesh *source, const ImportedMaterial *material, unsigned index,
                          vec3s face_normal) {
    const vec3s normal =
        source->mNormals ? vec3_unit_or(vec3_from_assimp(source->mNormals[index]), face_normal) : face_normal;
    Corner corner = {vec3_from_assimp(source->mVertices[index]), vertex_make(normal, VEC3(1, 0, 0), 0, 0)};
    if (source->mTangents && source->mBitangents) {
        const vec3s tangent = vec3_from_assimp(source->mTangents[index]);
        corner.vertex = vertex_make(normal, tangent, 0, 0);
        if (glms_vec3_dot(glms_vec3_cross(normal, tangent), vec3_from_assimp(source->mBitangents[index])) < 0)
            corner.vertex.tangent[3] = -1;
    }
    read_uvs(source, material, index, &corner.vertex);
    if (source->mColors[0]) {
        const struct aiColor4D color = source->mColors[0][index];
        const float channels[4] = {color.r, color.g, color.b, color.a};
        for (int i = 0; i < 4; i++)
            corner.vertex.color[i] = (uint8_t)lrintf(clamp01(channels[i]) * 255);
    }
    return corner;
}

static bool add_face(Welder *welder, const struct aiMesh *source, const ImportedMaterial *material,
                     const unsigned *indices, Error *error) {
    const vec3s a = vec3_from_assimp(source->mVertices[indices[0]]);
    const vec3s face_normal =
        vec3_unit_or(glms_vec3_cross(glms_vec3_sub(vec3_from_assimp(source->mVertices[indices[1]]), a),
                                     glms_vec3_sub(vec3_from_assimp(source->mVertices[indices[2]]), a)),
                     WORLD_UP);
    uint32_t welded[3];
    for (int i = 0; i < 3; i++) {
        const Corner corner = read_corner(source, material, indices[i], face_normal);
        const Vertex *vertex = &corner.vertex;
        if (!isfinite(corner.position.x + corner.position.y + corner.position.z + vertex->uv[0] +
                      vertex->uv[1] + vertex->lightmap_uv[0] + vertex->lightmap_uv[1]))
            return FAIL(error, "mesh '%s': a position or uv is not finite", source->mName.data);
        welded[i] = weld(welder, &corner);
    }
    mesh_add_triangle(welder->mesh, welded[0], welded[1], welded[2]);
    return true;
}

// Each vertex takes the mean of its triangles' directions of rising u and falling v.
static void derive_tangents(Mesh *mesh) {
    Arena scratch = {0};
    vec3s(*sums)[2] = arena_alloc(&scratch, mesh->vertex_count, sizeof *sums);
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t *corners = &mesh->indices[3 * (size_t)triangle];
        vec3s along[2];
        triangle_uv_gradients((const vec3s[]){mesh->positions[corners[0]], mesh->positions[corners[1]],
                                              mesh->positions[corners[2]]},
                              (const float *const[]){mesh->vertices[corners[0]].uv,
                                                     mesh->vertices[corners[1]].uv,
                                                     mesh->vertices[corners[2]].uv},
                              along);
        for (int i = 0; i < 6; i++)
            sums[corners[i / 2]][i % 2] =
                glms_vec3_add(sums[corners[i / 2]][i % 2], vec3_unit_or(along[i % 2], VEC3(0, 0, 0)));
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        Vertex *vertex = &mesh->vertices[i];
        const vec3s tangent = vec3_across(vec3_from(vertex->normal), sums[i][0]);
        memcpy(vertex->tangent, tangent.raw, sizeof tangent.raw);
        vertex->tangent[3] =
            glms_vec3_dot(glms_vec3_cross(vec3_from(vertex->normal), tangent), sums[i][1]) > 0 ? -1 : 1;
    }
    arena_free(&scratch);
}

// Assimp gives colours that have no alpha an alpha of 0, which a mask would cut away.
static void restore_alpha(Mesh *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (mesh->vertices[i].color[3] != 0)
            return;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh->vertices[i].color[3] = UINT8_MAX;
}

bool import_mesh(Import *import, const struct aiMesh *source, const ImportedMaterial *material, Mesh *mesh) {
    *mesh = (Mesh){.arena = import->arena,
                   .material = material->material,
                   .lacks_material = material->made_up,
                   .lightmap_scale = source->mTextureCoords[1] ? 1 : 0};
    if (source->mNumBones > 0)
        import_omit(import, "skins (a skinned mesh stays in its bind pose)");
    if (source->mNumAnimMeshes > 0)
        import_omit(import, "morph targets");
    Arena scratch = {0};
    const size_t slot_count = (size_t)source->mNumFaces * 4 + 1;
    Welder welder = {mesh, ARENA_NEW(&scratch, uint32_t, slot_count), slot_count};
    bool added = true;
    for (unsigned i = 0; i < source->mNumFaces && added && !material->invisible; i++) {
        if (source->mFaces[i].mNumIndices == 3)
            added = add_face(&welder, source, material, source->mFaces[i].mIndices, import->error);
        else
            import_omit(import, "points and lines");
    }
    arena_free(&scratch);
    restore_alpha(mesh);
    if (added && !(source->mTangents && source->mBitangents))
        derive_tangents(mesh);
    return added;
}
