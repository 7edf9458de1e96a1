// Clips a triangle to a decal's box (Sutherland and Hodgman).
#pragma once

#include "scenes/scene.h"

enum { MAX_PIECE_CORNERS = 9 };

// A convex polygon, as barycentric weights of the triangle's corners, in the triangle's winding.
typedef struct Piece {
    double weights[MAX_PIECE_CORNERS][3];
    int count;
} Piece;

// What a box holds of one of the scene's triangles.
typedef struct ReceiverPiece {
    const Object *object;
    uint32_t triangle;
    vec3s corners[3]; // in world space
    vec3s normal;     // of its front
    Piece piece;
} ReceiverPiece;

// In double precision: a small decal on a large triangle would lose its outline in floats.
void clip_to_box(const vec3s corners[3], const Decal *decal, vec3s center, Piece *piece);
// Sets its object, triangle and corners.
void receiver_find(const Scene *scene, uint32_t triangle, ReceiverPiece *receiver);
vec3s receiver_normal(const ReceiverPiece *receiver);
