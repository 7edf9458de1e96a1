// A scene that is written out whole must draw as it did.
#include "support/runs.h"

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
        const Excerpt whole = excerpt_whole(&f->arena, &scene, 96, 54);
        if (whole.bakes)
            continue;
        assert_ok(f, excerpt_write(&whole, fixture_path(f, names.items[i]), &f->error));
        assert_same_picture(drawn(f, path_join(&f->arena, names.items[i], "scene.json")),
                            drawn(f, names.items[i]), names.items[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_unbaked_conformance_scene_draws_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
