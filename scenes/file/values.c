#include "scenes/file/values.h"

#include "scenes/camera.h"

#include <stdlib.h>
#include <string.h>

bool read_point(const Reader *reader, Json json, vec3s *point) {
    return json_to_floats(json, 3, -MAX_COORDINATE, MAX_COORDINATE, point->raw, reader->error);
}

bool read_direction(const Reader *reader, Json json, vec3s *unit) {
    if (!read_point(reader, json, unit))
        return false;
    *unit = vec3_unit_or(*unit, VEC3(0, 0, 0));
    return glms_vec3_norm(*unit) > 0 || JSON_FAIL(json, reader->error, "a direction cannot be zero");
}

bool read_color(const Reader *reader, Json json, double brightest, vec3s *color) {
    const char *hex = json_string_value(json.value);
    if (!hex)
        return json_to_floats(json, 3, 0, brightest, color->raw, reader->error);
    if (hex[0] != '#' || strlen(hex) != 7 || strspn(hex + 1, "0123456789abcdefABCDEF") != 6)
        return JSON_FAIL(json, reader->error, "'%s' is not a colour: write \"#rrggbb\" or three numbers",
                         hex);
    const unsigned long bits = strtoul(hex + 1, NULL, 16);
    for (int i = 0; i < 3; i++)
        color->raw[i] = linear_from_srgb((float)((bits >> (16 - 8 * i)) & 0xFF) / 255);
    return true;
}

bool read_range(const Reader *reader, Json json, double low, double high, float range[2]) {
    return json_to_floats(json, 2, low, high, range, reader->error) &&
           (range[0] <= range[1] ||
            JSON_FAIL(json, reader->error, "the start, %g, is above the end, %g", range[0], range[1]));
}

bool read_layers(const Reader *reader, Json json, uint8_t *layers) {
    uint32_t mask = *layers;
    const bool read = json_to_count(json, 0, UINT8_MAX, &mask, reader->error);
    *layers = (uint8_t)mask;
    return read;
}

bool read_path(const Reader *reader, Json json, const char **path) {
    const char *name = NULL;
    if (!json_is_null(json.value) && !json_to_string(reader->arena, json, &name, reader->error))
        return false;
    if (!name)
        return true;
    *path = string_starts_with(name, BUILTIN_PREFIX) ? name
                                                     : path_written_in(reader->arena, reader->folder, name);
    return name[0] != '\0' || JSON_FAIL(json, reader->error, "the path is empty");
}

static bool read_rotation(const Reader *reader, Json json, Transform *rotation) {
    if (json_array_size(json.value) != 4) {
        vec3s degrees = {0};
        const bool read = read_point(reader, json, &degrees);
        *rotation = transform_from_angles(degrees);
        return read;
    }
    float q[4] = {0};
    if (!json_to_floats(json, 4, -MAX_COORDINATE, MAX_COORDINATE, q, reader->error))
        return false;
    if (q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0)
        return JSON_FAIL(json, reader->error, "a quaternion cannot be zero; no rotation is [0, 0, 0, 1]");
    *rotation = transform_from_quaternion(q);
    return true;
}

bool read_placement(const Reader *reader, const Json *owner, Placement *placement) {
    *placement = (Placement){.scale = VEC3(1, 1, 1)};
    const Json scale = json_member(owner, "scale");
    if (!read_point(reader, json_member(owner, "position"), &placement->position) ||
        !read_rotation(reader, json_member(owner, "rotation"), &placement->rotation) ||
        !read_point(reader, scale, &placement->scale))
        return false;
    for (int i = 0; i < 3; i++)
        if (fabsf(placement->scale.raw[i]) < (float)MIN_LENGTH)
            return JSON_FAIL(scale, reader->error, "a scale cannot be zero, or nearer to it than %g",
                             MIN_LENGTH);
    return true;
}

bool read_material_params(const Reader *reader, const Json *owner, MaterialParams *material) {
    *material = (MaterialParams){UNSET_PARAM, UNSET_PARAM, UNSET_PARAM};
    const char *const keys[] = {"metallic", "specular", "roughness"};
    float *const values[] = {&material->metallic, &material->specular, &material->roughness};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Json json = json_member(owner, keys[i]);
        if (!json_is_null(json.value) && !json_to_float(json, 0, 1, values[i], reader->error))
            return false;
    }
    return true;
}

MaterialParams material_params_override(MaterialParams material, MaterialParams given) {
    return (MaterialParams){given.metallic == UNSET_PARAM ? material.metallic : given.metallic,
                            given.specular == UNSET_PARAM ? material.specular : given.specular,
                            given.roughness == UNSET_PARAM ? material.roughness : given.roughness};
}

static bool read_lens(const Reader *reader, const Json *json, Camera *camera) {
    Error *error = reader->error;
    const Json fov_y = json_member(json, "fov_y");
    const Json ortho_height = json_member(json, "ortho_height");
    if (fov_y.value && ortho_height.value)
        return JSON_FAIL(*json, error, "give 'fov_y' or 'ortho_height', not both");
    return json_to_float(fov_y, MIN_FOV_Y, MAX_FOV_Y, &camera->fov_y, error) &&
           json_to_float(ortho_height, MIN_LENGTH, MAX_COORDINATE, &camera->ortho_height, error) &&
           json_to_float(json_member(json, "near"), MIN_LENGTH, MAX_FAR, &camera->near, error) &&
           json_to_float(json_member(json, "far"), MIN_LENGTH, MAX_FAR, &camera->far, error) &&
           (camera->near < camera->far ||
            JSON_FAIL(*json, error, "'near', %g, must be less than 'far', %g", camera->near, camera->far));
}

bool read_camera_values(const Reader *reader, const Json *owner, Camera *camera, vec3s *target, vec3s *up) {
    *camera = DEFAULT_CAMERA;
    *target = VEC3(0, 0, 0);
    *up = WORLD_UP;
    return read_point(reader, json_member(owner, "position"), &camera->position) &&
           read_point(reader, json_member(owner, "target"), target) &&
           read_direction(reader, json_member(owner, "up"), up) && read_lens(reader, owner, camera) &&
           (!glms_vec3_eqv(*target, camera->position) ||
            JSON_FAIL(*owner, reader->error, "'position' and 'target' are the same point"));
}
