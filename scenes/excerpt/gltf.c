#include "scenes/excerpt/gltf.h"

#include "base/file.h"
#include "scenes/excerpt/values.h"
#include "scenes/geometry/space.h"

#include <assert.h>

// OpenGL's numbers, which glTF uses.
enum {
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
    GLTF_NEAREST = 9728,
    GLTF_NEAREST_MIPMAP_NEAREST = 9984,
    GLTF_REPEAT = 10497,
    GLTF_CLAMP_TO_EDGE = 33071,
    GLTF_MIRRORED_REPEAT = 33648,
};

typedef struct PlacedVertex {
    vec3s position;
    Vertex vertex;
} PlacedVertex;

typedef struct Writer {
    Arena *arena;
    const Excerpt *excerpt;
    json_t *root;
    Text buffer;
} Writer;

// Appends to one of the file's top-level lists, and returns the index.
static int add(const Writer *writer, const char *list, json_t *item) {
    if (!json_object_get(writer->root, list))
        json_object_set_new(writer->root, list, json_array());
    json_t *items = json_object_get(writer->root, list);
    json_array_append_new(items, item);
    return (int)json_array_size(items) - 1;
}

// Null if the excerpt has no such texture.
static json_t *add_texture(const Writer *writer, int32_t index, int uv_set) {
    static const int wraps[] = {
        [WRAP_CLAMP] = GLTF_CLAMP_TO_EDGE, [WRAP_REPEAT] = GLTF_REPEAT, [WRAP_MIRROR] = GLTF_MIRRORED_REPEAT};
    // One more than each of these is the same with linear filtering within a level.
    static const int nearest_filters[] = {[MIPS_LINEAR] = GLTF_NEAREST_MIPMAP_NEAREST + 2,
                                          [MIPS_NEAREST] = GLTF_NEAREST_MIPMAP_NEAREST,
                                          [MIPS_NONE] = GLTF_NEAREST};
    if (!kept_list_has(writer->excerpt->kept[EXCERPT_TEXTURES], index))
        return NULL;
    const TextureSampler how = writer->excerpt->scene->textures[index].sampler;
    const int sampler = add(writer, "samplers",
                            json_pack("{si si si si}", "wrapS", wraps[how.wrap[0]], "wrapT",
                                      wraps[how.wrap[1]], "magFilter", GLTF_NEAREST + !how.magnifies_nearest,
                                      "minFilter", nearest_filters[how.mips] + !how.minifies_nearest));
    const int image =
        add(writer, "images", json_pack("{ss}", "uri", texture_file_name(writer->arena, index)));
    const int texture = add(writer, "textures", json_pack("{si si}", "sampler", sampler, "source", image));
    return json_pack("{si si}", "index", texture, "texCoord", uv_set);
}

static int add_material(const Writer *writer, const Material *material) {
    const float color[] = {material->color.x, material->color.y, material->color.z,
                           material->blending == BLENDING_BY_ALPHA ? material->opacity : 1};
    const float strength = MAX(glms_vec3_max(material->emissive), 1);
    const vec3s emissive = glms_vec3_divs(material->emissive, strength);
    json_t *item =
        json_pack("{s{so sf sf so* so*} so* so* so sb s{s{sf}}}", "pbrMetallicRoughness", "baseColorFactor",
                  json_from_floats(color, 4), "metallicFactor", material->params.metallic, "roughnessFactor",
                  material->params.roughness, "baseColorTexture", add_texture(writer, material->texture, 0),
                  "metallicRoughnessTexture", add_texture(writer, material->material_map, 0), "normalTexture",
                  add_texture(writer, material->normal_map, 0), "emissiveTexture",
                  add_texture(writer, material->emissive_map, material->emits_by_second_uv), "emissiveFactor",
                  json_from_floats(emissive.raw, 3), "doubleSided", material->two_sided, "extensions",
                  "KHR_materials_emissive_strength", "emissiveStrength", strength);
    if (material->alpha_cutoff > 0)
        json_object_update_new(
            item, json_pack("{ss sf}", "alphaMode", "MASK", "alphaCutoff", material->alpha_cutoff));
    if (material->blending == BLENDING_BY_ALPHA)
        json_object_set_new(item, "alphaMode", json_string("BLEND"));
    return add(writer, "materials", item);
}

static int add_view(Writer *writer, const void *bytes, size_t length, size_t stride) {
    json_t *view = json_pack("{si sI sI so*}", "buffer", 0, "byteOffset", (json_int_t)writer->buffer.length,
                             "byteLength", (json_int_t)length, "byteStride",
                             stride > 0 ? json_integer((json_int_t)stride) : NULL);
    text_append(&writer->buffer, bytes, length);
    return add(writer, "bufferViews", view);
}

static json_t *accessor(int view, size_t offset, int component, const char *type, size_t count) {
    return json_pack("{si si si ss sI sb}", "bufferView", view, "byteOffset", (int)offset, "componentType",
                     component, "type", type, "count", (json_int_t)count, "normalized",
                     component == GLTF_UNSIGNED_BYTE);
}

static json_t *add_attributes(Writer *writer, const PlacedVertex *vertices, size_t count,
                              bool has_second_uv) {
    static const struct {
        const char *name, *type;
        size_t offset;
        int component;
    } attributes[] = {{"POSITION", "VEC3", offsetof(PlacedVertex, position), GLTF_FLOAT},
                      {"NORMAL", "VEC3", offsetof(PlacedVertex, vertex.normal), GLTF_FLOAT},
                      {"TANGENT", "VEC4", offsetof(PlacedVertex, vertex.tangent), GLTF_FLOAT},
                      {"COLOR_0", "VEC4", offsetof(PlacedVertex, vertex.color), GLTF_UNSIGNED_BYTE},
                      {"TEXCOORD_0", "VEC2", offsetof(PlacedVertex, vertex.uv), GLTF_FLOAT},
                      {"TEXCOORD_1", "VEC2", offsetof(PlacedVertex, vertex.lightmap_uv), GLTF_FLOAT}};
    const int view = add_view(writer, vertices, count * sizeof *vertices, sizeof *vertices);
    Bounds bounds = EMPTY_BOUNDS;
    for (size_t i = 0; i < count; i++)
        bounds_add_point(&bounds, vertices[i].position);
    json_t *named = json_object();
    for (size_t i = 0; i < COUNT_OF(attributes) - !has_second_uv; i++) {
        json_t *item =
            accessor(view, attributes[i].offset, attributes[i].component, attributes[i].type, count);
        if (i == 0)
            json_object_update_new(item, json_pack("{so so}", "min", json_from_floats(bounds.min.raw, 3),
                                                   "max", json_from_floats(bounds.max.raw, 3)));
        json_object_set_new(named, attributes[i].name, json_integer(add(writer, "accessors", item)));
    }
    return named;
}

// Returns its node.
static int add_object(Writer *writer, const Object *object, KeptList triangles) {
    const Scene *scene = writer->excerpt->scene;
    const SceneMesh *mesh = &scene->meshes[object->mesh];
    Arena scratch = {0};
    uint32_t *number_after = ARENA_NEW(&scratch, uint32_t, mesh->vertex_count); // 0 until it is written
    uint32_t *indices = ARENA_NEW(&scratch, uint32_t, 3 * triangles.count);
    PlacedVertex *placed = NULL;
    uint32_t count = 0;
    for (size_t i = 0; i < triangles.count; i++) {
        vec3s corners[3];
        Vertex vertices[3];
        object_triangle_corners(scene, object, triangles.items[i], corners);
        object_triangle_vertices(scene, object, triangles.items[i], vertices);
        for (size_t corner = 0; corner < 3; corner++) {
            uint32_t *after =
                &number_after[object_triangle_indices(scene, object, triangles.items[i])[corner] -
                              mesh->first_vertex];
            if (*after == 0) {
                ARENA_PUSH(&scratch, placed, count, (PlacedVertex){corners[corner], vertices[corner]});
                *after = count;
            }
            indices[3 * i + corner] = *after - 1;
        }
    }
    const Material *material = &scene->materials[object->material];
    json_t *attributes =
        add_attributes(writer, placed, count,
                       material->emits_by_second_uv || (object->lightmapped && writer->excerpt->bakes));
    const int view = add_view(writer, indices, 3 * triangles.count * sizeof *indices, 0);
    arena_free(&scratch);
    json_t *item = json_pack(
        "{s[{so si si}]}", "primitives", "attributes", attributes, "indices",
        add(writer, "accessors", accessor(view, 0, GLTF_UNSIGNED_INT, "SCALAR", 3 * triangles.count)),
        "material", add_material(writer, material));
    return add(writer, "nodes", json_pack("{si}", "mesh", add(writer, "meshes", item)));
}

bool excerpt_write_gltf(const Excerpt *excerpt, KeptList triangles, const char *folder, const char *stem,
                        Error *error) {
    assert(triangles.count > 0);
    Arena arena = {0};
    Writer writer = {&arena,
                     excerpt,
                     json_pack("{s{ss} s[s] si}", "asset", "version", "2.0", "extensionsUsed",
                               "KHR_materials_emissive_strength", "scene", 0),
                     {.arena = &arena}};
    json_t *nodes = json_array();
    for (size_t first = 0, end = 0; first < triangles.count; first = end) {
        const Object *object =
            &excerpt->scene->objects[scene_object_of_triangle(excerpt->scene, triangles.items[first])];
        while (end < triangles.count &&
               triangles.items[end] - object->first_triangle < object->triangle_count)
            end++;
        json_array_append_new(nodes, json_integer(add_object(
                                         &writer, object, (KeptList){triangles.items + first, end - first})));
    }
    const char *binary = string_format(&arena, "%s.bin", stem);
    add(&writer, "scenes", json_pack("{so}", "nodes", nodes));
    add(&writer, "buffers",
        json_pack("{ss sI}", "uri", binary, "byteLength", (json_int_t)writer.buffer.length));
    const bool written =
        json_write_exact(writer.root, string_format(&arena, "%s/%s.gltf", folder, stem), error) &&
        file_write(path_join(&arena, folder, binary), writer.buffer.bytes, writer.buffer.length, error);
    arena_free(&arena);
    return written;
}
