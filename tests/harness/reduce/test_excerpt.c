// A scene that is written out whole must draw as it did.
#include "support/runs.h"

#include "scenes/excerpt/copy.h"
#include "scenes/excerpt/write.h"
#include "scenes/load.h"

#include <stdlib.h>

static Image drawn(Fixture *f, const char *scene) {
    assert_exit(
        fixture_run(
            f, "decalbench render --backend reference --technique ideal --size 96x54 --scene %s -o a.png",
            scene),
        0);
    return read_image(f, "a.png");
}

// Rounding may move an edge across a few pixels' centres.
static void assert_same_picture(Image a, Image b, const char *name) {
    size_t differing = 0;
    for (size_t i = 0; i < (size_t)4 * a.width * a.height; i++)
        differing += abs(a.rgba[i] - b.rgba[i]) > 2;
    if (differing > 12)
        fail_msg("%s: %zu channels of pixels differ once it is written out", name, differing);
}

static void every_unbaked_conformance_scene_draws_the_same(void **state) {
    Fixture *f = *state;
    const Strings names = scene_builtin_names(&f->arena, SCENES_CONFORMANCE);
    for (size_t i = 0; i < names.count; i++) {
        Scene scene;
        assert_ok(f, scene_load(&f->arena, &(SceneRequest){names.items[i]}, &scene, &f->error));
        const Excerpt whole = excerpt_whole(&f->arena, &scene, 0, 96, 54);
        if (whole.bakes)
            continue;
        assert_ok(f, excerpt_write(&whole, fixture_path(f, names.items[i]), &f->error));
        assert_same_picture(drawn(f, path_join(&f->arena, names.items[i], "scene.json")),
                            drawn(f, names.items[i]), names.items[i]);
    }
}

static void a_copy_loads_the_same_without_its_sources(void **state) {
    Fixture *f = *state;
    assert_exit(
        fixture_run(
            f, "mkdir -p game/scenes game/art && decalbench render --backend reference --technique ideal "
               "--size 8x8 --scene box-tilted -o game/art/poster.png"),
        0);
    fixture_write(f, "game/art/wall.obj",
                  "mtllib wall.mtl\nusemtl a\nv 0 0 0\nv 0 0 1\nv 1 0 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    fixture_write(f, "game/art/wall.mtl", "newmtl a\nmap_Kd poster.png\n");
    fixture_write(f, "game/decals.csv", "x,y,z,texture\n0,0,0,art/poster.png\n");
    const char *path =
        fixture_write(f, "game/scenes/level.json",
                      json_from_quoted(f, "{'objects': [{'model': '../art/wall.obj'}], 'decal_table': "
                                          "'../decals.csv', 'timeline': {'seconds': 1}}"));
    const SceneRequest request = {path, .replaces_scatter_count = true, .scatter_count = 5};
    Scene before;
    Scene after;
    Json copy;
    assert_ok(f, scene_load(&f->arena, &request, &before, &f->error));
    assert_ok(f, scene_copy(&f->arena, &request, fixture_path(f, "bug"), &copy, &f->error));
    json_release(&copy);
    assert_exit(fixture_run(f, "rm -r game"), 0);
    assert_ok(f,
              scene_load(&f->arena, &(SceneRequest){fixture_path(f, "bug/scene.json")}, &after, &f->error));
    assert_int_equal(after.decal_count, 6);
    assert_int_equal(after.content_hash, before.content_hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_unbaked_conformance_scene_draws_the_same),
        TEST(a_copy_loads_the_same_without_its_sources),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
