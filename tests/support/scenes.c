#include "support/scenes.h"

#include <string.h>

const char *json_from_quoted(Fixture *f, const char *quoted) {
    char *json = string_format(&f->arena, "%s", quoted);
    for (char *c = strchr(json, '\''); c; c = strchr(c, '\''))
        *c = '"';
    return json;
}

SceneRequest scene_file(Fixture *f, const char *quoted) {
    return (SceneRequest){.source = fixture_write(f, "scene.json", json_from_quoted(f, quoted))};
}

Scene load_request(Fixture *f, SceneRequest request) {
    Scene scene;
    assert_ok(f, scene_load(&f->arena, &request, &scene, &f->error));
    return scene;
}

Scene load_scene(Fixture *f, const char *quoted) {
    return load_request(f, scene_file(f, quoted));
}

void assert_request_refused(Fixture *f, SceneRequest request, const char *part) {
    Scene scene;
    assert_refused(f, scene_load(&f->arena, &request, &scene, &f->error), part);
    assert_int_equal(f->error.kind, ERROR_INPUT);
}

void assert_scene_refused(Fixture *f, const char *quoted, const char *part) {
    assert_request_refused(f, scene_file(f, quoted), part);
}

void write_png(Fixture *f, const char *name, uint32_t width, uint32_t height, const uint8_t *rgba) {
    const Image image = {width, height, arena_copy(&f->arena, rgba, (size_t)width * height, 4)};
    assert_ok(f, image_write_png(&image, fixture_write(f, name, ""), &f->error));
}

void assert_vec3_near(vec3s actual, vec3s expected, double tolerance) {
    if (!(glms_vec3_distance(actual, expected) <= tolerance))
        fail_msg("(%g, %g, %g) is not within %g of (%g, %g, %g)", actual.x, actual.y, actual.z, tolerance,
                 expected.x, expected.y, expected.z);
}

void assert_same_decal(const Decal *actual, const Decal *expected, double tolerance) {
    assert_vec3_near(actual->position, expected->position, tolerance);
    for (int i = 0; i < 3; i++)
        assert_vec3_near(actual->axes[i], expected->axes[i], tolerance);
    assert_vec3_near(actual->size, expected->size, tolerance);
    assert_vec3_near(actual->velocity, expected->velocity, tolerance);
    assert_vec3_near(actual->color, expected->color, tolerance);
    assert_vec3_near(actual->emissive, expected->emissive, tolerance);
    assert_near(actual->opacity, expected->opacity, tolerance);
    assert_near(actual->depth_fade, expected->depth_fade, tolerance);
    assert_memory_equal(actual->angle_fade, expected->angle_fade, sizeof actual->angle_fade);
    assert_memory_equal(&actual->material, &expected->material, sizeof actual->material);
    assert_true(actual->blend == expected->blend && actual->has_material == expected->has_material);
    assert_true(actual->layers == expected->layers && actual->place == expected->place);
    assert_true(actual->texture == expected->texture && actual->normal_map == expected->normal_map);
    assert_int_equal(actual->material_map, expected->material_map);
    assert_memory_equal(actual->fade_distance, expected->fade_distance, sizeof actual->fade_distance);
}

void assert_wound_outward(const Scene *scene) {
    for (uint32_t i = 0; i < scene->triangle_count; i++) {
        const vec3s area = scene_triangle_area(scene, i);
        Vertex vertices[3];
        object_triangle_vertices(scene, &scene->objects[scene_object_of_triangle(scene, i)], i, vertices);
        for (int corner = 0; corner < 3; corner++)
            assert_true(glms_vec3_dot(area, vec3_from(vertices[corner].normal)) > 0);
    }
}

void require_models(void) {
#ifndef DECALBENCH_MODELS
    print_message("skipped: built without models\n");
    skip();
#endif
}
