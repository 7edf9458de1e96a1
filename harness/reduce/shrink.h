// Makes an excerpt smaller for as long as it fails.
#pragma once

#include "scenes/excerpt/excerpt.h"

// Of a picture; a smaller one is hard to look at.
enum { LEAST_SIDE = 8 };

typedef struct Attempt {
    bool fails; // in the way that the original did
    bool stop;  // time has run out, or it could not be tried
    float x, y; // if it fails: a bad pixel, or else the picture's centre
} Attempt;

typedef Attempt TryExcerpt(void *context, const Excerpt *excerpt);

// `excerpt` starts as the whole scene, which failed at `first`, and ends as the smallest that was seen to
// fail. False if none was, not even the whole.
bool shrink_excerpt(Arena *arena, Attempt first, TryExcerpt *attempt, void *context, Excerpt *excerpt);
