#include "harness/render/draws/clip.h"

#include <cglm/struct.h>

#include <string.h>

// `inside` holds how far within one face each of the triangle's corners is.
static void clip_to_face(const double inside[3], Piece *piece) {
    if (inside[0] >= 0 && inside[1] >= 0 && inside[2] >= 0)
        return;
    double distances[MAX_PIECE_CORNERS];
    for (int i = 0; i < piece->count; i++)
        distances[i] = piece->weights[i][0] * inside[0] + piece->weights[i][1] * inside[1] +
                       piece->weights[i][2] * inside[2];
    double kept[2 * MAX_PIECE_CORNERS][3];
    int count = 0;
    for (int i = 0; i < piece->count; i++) {
        const int next = (i + 1) % piece->count;
        if (distances[i] >= 0)
            memcpy(kept[count++], piece->weights[i], sizeof kept[0]);
        // A corner that lies on the face is kept once, and makes no crossing of its own.
        if (distances[i] * distances[next] >= 0)
            continue;
        const double t = distances[i] / (distances[i] - distances[next]);
        for (int k = 0; k < 3; k++)
            kept[count][k] = piece->weights[i][k] + (piece->weights[next][k] - piece->weights[i][k]) * t;
        count++;
    }
    piece->count = count < 3 ? 0 : MIN(count, MAX_PIECE_CORNERS);
    memcpy(piece->weights, kept, (size_t)piece->count * sizeof kept[0]);
}

void clip_to_box(const vec3s corners[3], const Decal *decal, vec3s center, Piece *piece) {
    *piece = (Piece){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 3};
    for (int axis = 0; axis < 3 && piece->count > 0; axis++) {
        double below[3];
        double above[3];
        for (int corner = 0; corner < 3; corner++) {
            double along = 0;
            for (int k = 0; k < 3; k++)
                along += ((double)corners[corner].raw[k] - center.raw[k]) * decal->axes[axis].raw[k];
            below[corner] = 0.5 * decal->size.raw[axis] - along;
            above[corner] = 0.5 * decal->size.raw[axis] + along;
        }
        clip_to_face(below, piece);
        clip_to_face(above, piece);
    }
}

void receiver_find(const Scene *scene, uint32_t triangle, ReceiverPiece *receiver) {
    receiver->object = &scene->objects[scene_object_of_triangle(scene, triangle)];
    receiver->triangle = triangle;
    object_triangle_corners(scene, receiver->object, triangle, receiver->corners);
}

vec3s receiver_normal(const ReceiverPiece *receiver) {
    const vec3s area = glms_vec3_cross(glms_vec3_sub(receiver->corners[1], receiver->corners[0]),
                                       glms_vec3_sub(receiver->corners[2], receiver->corners[0]));
    return glms_vec3_divs(area, fmaxf(glms_vec3_norm(area), FLT_MIN));
}
