#include "harness/reference/stuck.h"

static V3 vector_of(const float xyz[3]) {
    return (V3){xyz[0], xyz[1], xyz[2]};
}

// Keeps a vector's components in a vertex's frame of tangent, bitangent and normal.
static V3 turn_with(const Vertex *from, const Vertex *to, V3 vector) {
    const V3 frames[2][2] = {{vector_of(from->tangent), vector_of(from->normal)},
                             {vector_of(to->tangent), vector_of(to->normal)}};
    V3 turned =
        v3_scale(v3_cross(frames[1][0], frames[1][1]), v3_dot(v3_cross(frames[0][0], frames[0][1]), vector));
    for (int i = 0; i < 2; i++)
        turned = v3_add_scaled(turned, frames[1][i], v3_dot(frames[0][i], vector));
    return turned;
}

// Over one triangle, a point's place in the decal is linear in where it is now.
static DecalBox box_on_triangle(const DecalBox *at_start, const ScreenTriangle *triangle,
                                const vec3s corners[3], V3 eye) {
    V3 places[3];
    for (int i = 0; i < 3; i++)
        places[i] = to_box(at_start, v3_sub(v3_from(corners[i]), eye));
    const V3 first = v3_sub(triangle->corners[1], triangle->corners[0]);
    const V3 second = v3_sub(triangle->corners[2], triangle->corners[0]);
    const V3 area = v3_cross(first, second);
    const V3 across = v3_scale(area, 1 / v3_dot(area, area));
    // Of the second and third corners' barycentric weights.
    const V3 gradients[2] = {v3_cross(second, across), v3_cross(across, first)};
    DecalBox box = *at_start;
    box.center = triangle->corners[0];
    box.origin = places[0];
    for (int i = 0; i < 3; i++)
        box.box_from_world[i] =
            v3_add_scaled(v3_scale(gradients[0], v3_channel(v3_sub(places[1], places[0]), i)), gradients[1],
                          v3_channel(v3_sub(places[2], places[0]), i));
    return box;
}

StuckView stuck_view(const VisibilityBuffer *visibility, uint32_t decal, const Fragment *fragment) {
    const Scene *start = visibility->scene->start;
    const ScreenTriangle *triangle = fragment->triangle;
    const Object *object = &start->objects[triangle->object - visibility->scene->objects];
    const DecalBox *at_start = &visibility->decals.at_start[decal];
    vec3s corners[3];
    Vertex vertices[3];
    object_triangle_corners(start, object, triangle->id, corners);
    object_triangle_vertices(start, object, triangle->id, vertices);
    const V3 weights = triangle_barycentric(triangle, fragment->x, fragment->y);
    V3 normal = v3_all(0);
    V3 turned[3] = {0}; // where the world's axes have gone
    for (int i = 0; i < 3; i++) {
        const double weight = v3_channel(weights, i);
        normal = v3_add_scaled(normal, vector_of(vertices[i].normal), weight);
        for (int axis = 0; axis < 2; axis++)
            turned[axis] = v3_add_scaled(
                turned[axis], turn_with(&vertices[i], &triangle->vertices[i], (V3){axis == 0, axis == 1, 0}),
                weight);
    }
    turned[2] = v3_cross(turned[0], turned[1]);
    StuckView view = {
        box_on_triangle(at_start, triangle, corners, visibility->projection.eye),
        v3_scale(v3_unit(normal), triangle->material->two_sided && !triangle->front ? -1.0 : 1.0)};
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 3; i++)
            view.axes[axis] = v3_add_scaled(view.axes[axis], turned[i], v3_channel(at_start->axes[axis], i));
    return view;
}
