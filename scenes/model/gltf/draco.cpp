#include "scenes/model/gltf/draco.h"

#include <draco/compression/decode.h>

struct DracoMesh {
    draco::Mesh decoded;
};

DracoMesh *draco_decode(const uint8_t *bytes, size_t length) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), length);
        auto mesh = std::make_unique<DracoMesh>();
        if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh->decoded).ok())
            return nullptr;
        for (int i = 0; i < mesh->decoded.num_attributes(); i++)
            mesh->decoded.attribute(i)->set_normalized(false);
        return mesh.release();
    } catch (const std::exception &) {
        return nullptr;
    }
}

void draco_free(DracoMesh *mesh) {
    delete mesh;
}

size_t draco_vertex_count(const DracoMesh *mesh) {
    return mesh->decoded.num_points();
}

size_t draco_triangle_count(const DracoMesh *mesh) {
    return mesh->decoded.num_faces();
}

void draco_read_indices(const DracoMesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < mesh->decoded.num_faces(); ++face)
        for (const draco::PointIndex &corner : mesh->decoded.face(face))
            *indices++ = corner.value();
}

bool draco_read_attribute(const DracoMesh *mesh, uint32_t id, size_t components, float *values) {
    const draco::PointAttribute *attribute = mesh->decoded.GetAttributeByUniqueId(id);
    if (attribute == nullptr || attribute->num_components() != components ||
        (!attribute->is_mapping_identity() && attribute->indices_map_size() < mesh->decoded.num_points()))
        return false;
    for (draco::PointIndex point(0); point < mesh->decoded.num_points(); ++point, values += components) {
        const draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size() ||
            !attribute->ConvertValue(value, static_cast<int8_t>(components), values))
            return false;
    }
    return true;
}
