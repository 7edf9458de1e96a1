#include "harness/reference/triangle.h"

ScreenTriangle triangle_make(const Scene *scene, const Projection *projection, uint32_t triangle_id) {
    ScreenTriangle triangle = {triangle_id, &scene->objects[scene_object_of_triangle(scene, triangle_id)]};
    triangle.material = &scene->materials[triangle.object->material];
    vec3s corners[3];
    object_triangle_corners(scene, triangle.object, triangle_id, corners);
    object_triangle_vertices(scene, triangle.object, triangle_id, triangle.vertices);
    V3 screen[3];
    double depths[3];
    for (size_t i = 0; i < 3; i++) {
        triangle.corners[i] = v3_sub(v3_from(corners[i]), projection->eye);
        const ClipPosition corner = project_point(projection, triangle.corners[i]);
        screen[i] = (V3){corner.x, corner.y, corner.w};
        depths[i] = corner.z;
    }
    const double volume = v3_dot(screen[0], v3_cross(screen[1], screen[2]));
    triangle.front = volume < 0; // counter-clockwise, with y running down
    triangle.degenerate = volume == 0;
    for (int i = 0; i < 3 && !triangle.degenerate; i++) {
        triangle.weights[i] = v3_scale(v3_cross(screen[(i + 1) % 3], screen[(i + 2) % 3]), 1 / volume);
        triangle.depth = v3_add_scaled(triangle.depth, triangle.weights[i], depths[i]);
    }
    return triangle;
}

V3 triangle_normal(const ScreenTriangle *triangle) {
    return v3_unit(v3_cross(v3_sub(triangle->corners[1], triangle->corners[0]),
                            v3_sub(triangle->corners[2], triangle->corners[0])));
}

double triangle_extent(const ScreenTriangle *triangle) {
    double squared = 0;
    for (int i = 0; i < 3; i++)
        squared = fmax(squared, v3_dot(triangle->corners[i], triangle->corners[i]));
    return sqrt(squared);
}

static double steepness(V3 plane) {
    return fabs(plane.x) + fabs(plane.y);
}

double triangle_inset(const ScreenTriangle *triangle, double x, double y) {
    double inset = INFINITY;
    for (int i = 0; i < 3; i++)
        inset = fmin(inset, plane_at(triangle->weights[i], x, y) / steepness(triangle->weights[i]));
    return inset;
}

double triangle_thickness(const ScreenTriangle *triangle, double x, double y) {
    double sum = 0;
    double steepest = 0;
    for (int i = 0; i < 3; i++) {
        sum += plane_at(triangle->weights[i], x, y);
        steepest = MAX(steepest, steepness(triangle->weights[i]));
    }
    return fabs(sum) / steepest;
}
