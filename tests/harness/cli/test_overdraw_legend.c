#include "support/test.h"

#include "base/image.h"

#include <stdlib.h>

// Sixteen decals lie on every pixel of the scene `overdraw`.
#define RENDER "decalbench render --scene overdraw --size 64x36 --show overdraw -o view.png "

static void the_legend_has_the_colour_that_is_drawn(void **state) {
    Fixture *f = *state;
    const char *const backends[] = {"reference", "vulkan"};
    for (size_t i = 0; i < COUNT_OF(backends); i++) {
        assert_exit(fixture_run(f, RENDER "--legend --backend %s", backends[i]), 0);
        Image image;
        assert_ok(f, image_read(&f->arena, fixture_path(f, "view.png"), &image, &f->error));
        assert_int_equal(image.height, 36 + 24);
        const uint8_t *drawn = &image.rgba[4 * (18 * (size_t)image.width + 32)];
        const uint8_t *sixteen = &image.rgba[4 * (55 * (size_t)image.width + 165)];
        // A device rounds after each of the sixteen blends.
        for (size_t channel = 0; channel < 3; channel++)
            assert_in_range(abs(drawn[channel] - sixteen[channel]), 0, i == 0 ? 0 : 8);
    }
}

static void without_the_strip_the_legend_is_in_words(void **state) {
    Fixture *f = *state;
    assert_contains(fixture_run(f, RENDER "--backend reference").err, "16 #ffb864");
    const Outcome refused = fixture_run(f, "decalbench render --legend -o view.png");
    assert_exit(refused, 2);
    assert_contains(refused.err, "--legend needs --show overdraw");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_legend_has_the_colour_that_is_drawn),
        TEST(without_the_strip_the_legend_is_in_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
