// Puts a decal where a ray meets a surface.
#pragma once

#include "scenes/camera.h"
#include "scenes/file/source.h"

// Centres the decal on the point, with +Y along the normal and its top upright, then turns it by `roll`
// degrees, counter-clockwise from the front.
void decal_stand_on(Decal *decal, const SurfacePoint *point, double roll);

// Sets the position and axes of a decal that has an aim. A mirrored one stays mirrored.
bool decal_aim(const SceneView *view, const Aim *aim, Decal *decal, Error *error);
