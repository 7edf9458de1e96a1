// The parts of a scene file that several of its blocks share.
#pragma once

#include "scenes/file/source.h"

typedef struct Reader {
    Arena *arena;
    const char *folder;
    Error *error;
    Motion *motion; // takes the keyframes of paths
} Reader;

typedef struct Placement {
    vec3s position;
    Transform rotation;
    vec3s scale;
} Placement;

// Each leaves its result as it is when the key is absent.
bool read_point(const Reader *reader, Json json, vec3s *point);
bool read_direction(const Reader *reader, Json json, vec3s *unit);
bool read_color(const Reader *reader, Json json, double brightest, vec3s *color);
bool read_range(const Reader *reader, Json json, double low, double high, float range[2]);
bool read_layers(const Reader *reader, Json json, uint8_t *layers);
bool read_path(const Reader *reader, Json json, const char **path);

// These read keys of `owner`.
bool read_placement(const Reader *reader, const Json *owner, Placement *placement);
bool read_material_params(const Reader *reader, const Json *owner, MaterialParams *material);
#define CAMERA_KEYS "position", "target", "up", "fov_y", "ortho_height", "near", "far"
// Gives the camera its position and lens, but does not aim it.
bool read_camera_values(const Reader *reader, const Json *owner, Camera *camera, vec3s *target, vec3s *up);

// Takes from `given` the values that are not UNSET_PARAM.
MaterialParams material_params_override(MaterialParams material, MaterialParams given);
