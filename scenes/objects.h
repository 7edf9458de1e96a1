// Turns the objects of a scene file into meshes and their instances.
#pragma once

#include "scenes/file/source.h"
#include "scenes/model/model.h"

// How one of the scene's objects can take baked light.
typedef struct ObjectLight {
    float lightmap_scale; // as its mesh has it
    const char *lightmap; // null unless it has an image
} ObjectLight;

// What later steps need besides the scene.
typedef struct Layout {
    ObjectLight *lights; // one for each of the scene's objects
    bool has_models;
    CameraSource camera; // the first that a model holds
} Layout;

// Fills in the scene's geometry, objects and materials, and adds its models' lights. Unless `most_triangles`
// is 0, shapes and generated models are made coarser until there are no more than that.
bool objects_build(const Assets *assets, const SceneSource *source, uint32_t most_triangles, Layout *layout,
                   Error *error);
