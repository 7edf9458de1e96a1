#include "scenes/geometry/mesh.h"

#include <string.h>

Vertex vertex_make(vec3s normal, vec3s right, float u, float v) {
    const vec3s n = vec3_unit_or(normal, WORLD_UP);
    const vec3s t = vec3_across(n, right);
    return (Vertex){{n.x, n.y, n.z}, {t.x, t.y, t.z, 1}, {u, v}, {u, v}, {255, 255, 255, 255}};
}

uint32_t mesh_add_vertex(Mesh *mesh, vec3s position, Vertex vertex) {
    mesh->positions = arena_reserve(mesh->arena, mesh->positions, mesh->vertex_count + 1, sizeof position);
    mesh->positions[mesh->vertex_count] = position;
    ARENA_PUSH(mesh->arena, mesh->vertices, mesh->vertex_count, vertex);
    return (uint32_t)mesh->vertex_count - 1;
}

void mesh_add_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t corners[3] = {a, b, c};
    mesh->indices = arena_reserve(mesh->arena, mesh->indices, mesh->triangle_count + 1, sizeof corners);
    memcpy(&mesh->indices[3 * mesh->triangle_count++], corners, sizeof corners);
}

void mesh_join_grid(Mesh *mesh, uint32_t columns, uint32_t rows) {
    const uint32_t first = (uint32_t)mesh->vertex_count - (columns + 1) * (rows + 1);
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            const uint32_t top = first + row * (columns + 1) + column;
            const uint32_t bottom = top + columns + 1;
            // At a pole, a cell's edge has no length.
            if (!glms_vec3_eqv(mesh->positions[bottom], mesh->positions[bottom + 1]))
                mesh_add_triangle(mesh, top, bottom, bottom + 1);
            if (!glms_vec3_eqv(mesh->positions[top], mesh->positions[top + 1]))
                mesh_add_triangle(mesh, top, bottom + 1, top + 1);
        }
    }
}

void mesh_append(Mesh *mesh, const Mesh *part, const Transform *mesh_from_part) {
    const uint32_t first = (uint32_t)mesh->vertex_count;
    const Transform for_normals = transform_for_normals(mesh_from_part);
    const bool mirrors = transform_volume(mesh_from_part) < 0;
    for (size_t i = 0; i < part->vertex_count; i++) {
        Vertex vertex = transform_vertex(mesh_from_part, &for_normals, part->vertices[i]);
        vertex.tangent[3] *= mirrors ? -1.0F : 1.0F;
        mesh_add_vertex(mesh, transform_point(mesh_from_part, part->positions[i]), vertex);
    }
    for (size_t i = 0; i < part->triangle_count; i++) {
        const uint32_t *corners = &part->indices[3 * i];
        mesh_add_triangle(mesh, first + corners[0], first + corners[mirrors ? 2 : 1],
                          first + corners[mirrors ? 1 : 2]);
    }
}

void mesh_add_quad(Mesh *mesh, vec3s corner, vec3s right, vec3s down) {
    for (int i = 0; i < 4; i++) {
        const float u = i % 2 ? 1.0F : 0;
        const float v = i >= 2 ? 1.0F : 0;
        mesh_add_vertex(mesh, vec3_along(vec3_along(corner, right, u), down, v),
                        vertex_make(glms_vec3_cross(down, right), right, u, v));
    }
    mesh_join_grid(mesh, 1, 1);
}

void mesh_add_box(Mesh *mesh, const Bounds *box) {
    const vec3s low = box->min;
    const vec3s high = box->max;
    const vec3s size = bounds_size(box);
    const vec3s down = VEC3(0, -size.y, 0);
    mesh_add_quad(mesh, VEC3(low.x, high.y, high.z), VEC3(size.x, 0, 0), down);
    mesh_add_quad(mesh, high, VEC3(0, 0, -size.z), down);
    mesh_add_quad(mesh, VEC3(high.x, high.y, low.z), VEC3(-size.x, 0, 0), down);
    mesh_add_quad(mesh, VEC3(low.x, high.y, low.z), VEC3(0, 0, size.z), down);
    mesh_add_quad(mesh, VEC3(low.x, high.y, low.z), VEC3(size.x, 0, 0), VEC3(0, 0, size.z));
    mesh_add_quad(mesh, VEC3(low.x, low.y, high.z), VEC3(size.x, 0, 0), VEC3(0, 0, -size.z));
}

// The seam is at -Z, so that the middle of a texture faces +Z.
static vec3s outward_at(uint32_t segment, uint32_t segments) {
    const double angle = 360.0 * segment / segments - 180;
    return VEC3((float)sin_degrees(angle), 0, (float)cos_degrees(angle));
}

static void add_ring(Mesh *mesh, ProfilePoint point, ProfilePoint normal, float v, uint32_t segments) {
    for (uint32_t i = 0; i <= segments; i++) {
        const vec3s out = outward_at(i, segments);
        mesh_add_vertex(mesh, vec3_along(VEC3(0, point.height, 0), out, point.radius),
                        vertex_make(vec3_along(VEC3(0, normal.height, 0), out, normal.radius),
                                    VEC3(out.z, 0, -out.x), (float)i / (float)segments, v));
    }
}

void mesh_add_sphere(Mesh *mesh, uint32_t segments) {
    const uint32_t rows = segments / 2;
    for (uint32_t row = 0; row <= rows; row++) {
        const double angle = 180.0 * row / rows;
        const ProfilePoint normal = {(float)sin_degrees(angle), (float)cos_degrees(angle)};
        add_ring(mesh, (ProfilePoint){normal.radius / 2, normal.height / 2}, normal, (float)row / (float)rows,
                 segments);
    }
    mesh_join_grid(mesh, segments, rows);
}

// `side` is 1 for the top and -1 for the bottom.
static void add_cap(Mesh *mesh, float side, uint32_t segments) {
    for (uint32_t ring = 0; ring < 2; ring++) {
        const float radius = (ring == 0) == (side > 0) ? 0 : 0.5F;
        for (uint32_t i = 0; i <= segments; i++) {
            const vec3s at = vec3_along(VEC3(0, side / 2, 0), outward_at(i, segments), radius);
            mesh_add_vertex(mesh, at,
                            vertex_make(VEC3(0, side, 0), VEC3(1, 0, 0), at.x + 0.5F, at.z * side + 0.5F));
        }
    }
    mesh_join_grid(mesh, segments, 1);
}

void mesh_add_cylinder(Mesh *mesh, uint32_t segments) {
    mesh_add_lathe(mesh, (const ProfilePoint[]){{0.5F, 0.5F}, {0.5F, -0.5F}}, 2, segments);
    add_cap(mesh, 1, segments);
    add_cap(mesh, -1, segments);
}

void mesh_add_lathe(Mesh *mesh, const ProfilePoint *profile, size_t count, uint32_t segments) {
    for (size_t i = 0; i + 1 < count; i++) {
        const ProfilePoint normal = {profile[i].height - profile[i + 1].height,
                                     profile[i + 1].radius - profile[i].radius};
        add_ring(mesh, profile[i], normal, (float)i / (float)(count - 1), segments);
        add_ring(mesh, profile[i + 1], normal, (float)(i + 1) / (float)(count - 1), segments);
        mesh_join_grid(mesh, segments, 1);
    }
}

void mesh_give_to_scene(const Mesh *mesh, Scene *scene) {
    scene->positions = mesh->positions;
    scene->vertices = mesh->vertices;
    scene->vertex_count = mesh->vertex_count;
    scene->indices = mesh->indices;
    scene->index_count = 3 * mesh->triangle_count;
}

void triangle_uv_gradients(const vec3s corners[3], const float *const uvs[3], vec3s gradients[2]) {
    const vec3s ab = glms_vec3_sub(corners[1], corners[0]);
    const vec3s ac = glms_vec3_sub(corners[2], corners[0]);
    const float b[2] = {uvs[1][0] - uvs[0][0], uvs[1][1] - uvs[0][1]};
    const float c[2] = {uvs[2][0] - uvs[0][0], uvs[2][1] - uvs[0][1]};
    const float area = b[0] * c[1] - b[1] * c[0];
    const float inverse = fabsf(area) > 1e-20F ? 1 / area : 0;
    gradients[0] = vec3_along(glms_vec3_scale(ab, c[1] * inverse), ac, -b[1] * inverse);
    gradients[1] = vec3_along(glms_vec3_scale(ac, b[0] * inverse), ab, -c[0] * inverse);
}
