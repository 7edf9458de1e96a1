// The decal rule, pixel by pixel: conformance scenes under `ideal`, against values worked out on paper.
// Most of these scenes look straight down on a matte floor of 0.4 whose light sums to 1, so that a pixel
// shows its base colour.
#include "support/test.h"

#include "base/image.h"
#include "scenes/load.h"

#include <math.h>
#include <stdlib.h>

// clang-format off
#define GREY(level) {level, level, level}
#define FLOOR GREY(0.4)
#define RED {0.8, 0.1, 0.1}
#define GREEN {0.1, 0.7, 0.2}
#define BLUE {0.1, 0.2, 0.8}
// The corners of the `corners` pattern, decoded from sRGB.
#define TOP_LEFT {0.7157, 0.0802, 0.0802}
#define TOP_RIGHT {0.0802, 0.5776, 0.0802}
#define BOTTOM_LEFT {0.0802, 0.1274, 0.7157}
#define BOTTOM_RIGHT {0.7157, 0.5776, 0.0802}
// clang-format on

typedef struct Spot {
    const char *scene;
    double right, down; // in metres from the image's centre to the pixel's top left corner
    double linear[3];
    double seconds;
} Spot;

static Image render(Fixture *f, const Spot *spot, double *pixels_per_metre) {
    Scene scene;
    assert_ok(f, scene_load(&f->arena, &(SceneRequest){.source = spot->scene}, &scene, &f->error));
    assert_exit(fixture_run(f,
                            "decalbench render --backend reference --technique ideal --scene %s --size %ux%u "
                            "--time %g -o out.png",
                            spot->scene, scene.width, scene.height, spot->seconds),
                0);
    Image image;
    assert_ok(f, image_read(&f->arena, fixture_path(f, "out.png"), &image, &f->error));
    const double usual_view_height = 3;
    *pixels_per_metre =
        image.height / (scene.camera.ortho_height > 0 ? scene.camera.ortho_height : usual_view_height);
    return image;
}

static void assert_spots(Fixture *f, const Spot *spots, size_t count) {
    Image image = {0};
    double scale = 0;
    for (const Spot *spot = spots; spot < spots + count; spot++) {
        if (spot == spots || !string_equal(spot->scene, spot[-1].scene) || spot->seconds != spot[-1].seconds)
            image = render(f, spot, &scale);
        const size_t x = image.width / 2 + lround(spot->right * scale);
        const size_t y = image.height / 2 + lround(spot->down * scale);
        for (size_t c = 0; c < 3; c++) {
            const int actual = image.rgba[(y * image.width + x) * 4 + c];
            const double expected = 255 * srgb_from_linear((float)spot->linear[c]);
            // Half a level of rounding, and a little for the four digits written here.
            if (fabs(actual - expected) > 0.7)
                fail_msg("%s at (%zu, %zu): channel %zu is %d, not %.1f", spot->scene, x, y, c, actual,
                         expected);
        }
    }
}

static void the_box_and_its_uv(void **state) {
    static const Spot spots[] = {
        {"box-bounds", -1.6, 0, FLOOR},
        {"box-bounds", -0.8, 0, RED},
        {"box-bounds", 0.8, 0, RED},
        {"box-bounds", 1.6, 0, FLOOR},
        {"box-bounds", 0, 0.975, RED},
        {"box-bounds", 0, 1, FLOOR},
        {"uv-orientation", -1.4, -1.2, TOP_LEFT},
        {"uv-orientation", -0.4, -1.2, TOP_RIGHT},
        {"uv-orientation", -1.4, -0.2, BOTTOM_LEFT},
        {"uv-orientation", 0.4, -1.2, TOP_RIGHT}, // a quarter turn about +Y takes +X to -Z
        {"uv-orientation", 0.4, -0.2, TOP_LEFT},
        {"box-mirrored", -0.5, -1.2, TOP_RIGHT},
        {"box-mirrored", 0.8, -1.2, BOTTOM_LEFT},
        {"box-mirrored", -1.8, 0.2, BOTTOM_RIGHT},
        {"box-mirrored", -0.5, 0.2, BOTTOM_LEFT},
        {"velocity", -0.3, 1, {0.6, 0.25, 0.25}},
        {"velocity", -0.3, 1, FLOOR, 2},
        {"velocity", 1.5, -0.3, {0.5, 0.25, 0.35}, 2},
    };
    assert_spots(*state, spots, COUNT_OF(spots));
}

static void textures(void **state) {
    static const Spot spots[] = {
        {"texture-small", -1.3, -0.7, TOP_LEFT},
        {"texture-small", -1.9, 0.1, TOP_LEFT},
        {"texture-small", -0.725, 1.275, BOTTOM_RIGHT},
        {"texture-small", -1.3, 0.7, GREY(0.2159)},
        {"texture-premultiplied", -1, 0, {0.2056, 0.4863, 0.2056}}, // 0.4861 of green 0.5776, and no magenta
        {"texture-srgb", -1.3, -0.7, GREY(0.2159)},
        {"texture-srgb", 0, -0.7, GREY(0.2159)},
        {"texture-srgb", 1.3, -0.7, {0.2159, 0.0466, 0.0111}},
        {"texture-srgb", 0, 0.7, GREY(0.2925)}, // 0.5069 of the way from 0.0513 to 0.5271
        {"mip-levels", -1.8, -0.8, GREY(0.2232)},
        {"mip-levels", -1.75, -0.8, GREY(0.5776)},
        {"mip-levels", 0.25, -0.8, GREY(0.5776)},
    };
    assert_spots(*state, spots, COUNT_OF(spots));
}

// The sun comes from (0.6, 0.64, -0.48), and a pixel is base x (0.25 + 0.75 N.L). The maps tilt the normal to
// 0.598 along one axis and 0.801 up.
static void normals(void **state) {
    static const Spot spots[] = {
        {"normal-axes", 0, 0, GREY(0.292)},
        {"normal-axes", -1.3, -0.7, GREY(0.4526)}, // towards +X
        {"normal-axes", 0, -0.7, GREY(0.4259)},    // -Z
        {"normal-axes", -1.3, 0.7, GREY(0.1821)},  // -X
        {"normal-axes", 0, 0.7, GREY(0.2088)},     // +Z
        {"normal-scaled-box", 0, -1, GREY(0.4526)},
        {"normal-scaled-box", -1.3, 0.5, GREY(0.4526)},
        {"normal-scaled-box", 0, 0.5, GREY(0.1835)},
        {"normal-scaled-box", 1.3, 0.5, GREY(0.2106)},
        {"normal-mixing", 0, 0, GREY(0.4561)}, // (0.2422, 0.4647, -0.4814) before it is normalised
        {"normal-cancel", -1, -0.8, {0.15, 0.33, 0.18}},
        {"normal-cancel", 1, -0.8, {0.15, 0.33, 0.18}},
    };
    assert_spots(*state, spots, COUNT_OF(spots));
}

// A slope's light is 0.5 + 0.5 cos(angle).
static void fades(void **state) {
    static const Spot spots[] = {
        {"angle-fade", -0.325, -0.6, {0.6294, 0.0787, 0.0787}}, // 55 degrees: whole
        {"angle-fade", 0.975, -0.6, {0.4069, 0.1645, 0.1645}},  // 70: 0.516
        {"angle-fade", -0.325, 0.6, {0.1793, 0.2245, 0.4952}},  // 55 in [0, 90]: 0.5736
        {"angle-fade-scale", -0.3, 0, {0.5828, 0.1604, 0.1604}},
        {"angle-fade-scale", 0.3, -0.2, {0.5828, 0.1604, 0.1604}},
        {"angle-fade-scale", 0.3, 0.2, {0.5828, 0.1604, 0.1604}},
        {"angle-fade-scale", -0.1, 0, {0.5828, 0.1604, 0.1604}},
        {"angle-fade-scale", -0.3, 0.25, {0.5828, 0.1604, 0.1604}},
        {"angle-clip", 0, -0.6, {0.7064, 0.0883, 0.0883}},
        {"angle-clip", 0, 0.6, {0.0883, 0.1766, 0.7064}},
        {"angle-clip", 0.75, -0.6, GREY(0.3286)},
        {"angle-clip", 0.75, 0.6, GREY(0.3286)},
        {"angle-keep-all", -1, -0.7, RED},
        {"angle-keep-all", 1, -0.7, FLOOR},
        {"angle-keep-all", -1, 0.7, BLUE},
        {"angle-keep-all", 0.3, 0.7, FLOOR},
        {"angle-keep-all", 1.4, 0.7, {0.25, 0.55, 0.3}},
        {"angle-geometric-normal", 0, 0, {0.682, 0.0853, 0.0853}},
        {"depth-fade", -1.1, -0.6, {0.6, 0.25, 0.25}},
        {"depth-fade", 0.55, -0.6, RED},
        {"depth-fade", 1.65, -0.6, {0.44, 0.37, 0.37}},
        {"depth-fade", 0.55, 0.6, {0.25, 0.3, 0.6}},
        {"weight-product", 0, 0, {0.28, 0.32, 0.56}},
        {"weight-product", 1.3, 0, {0.3061, 0.3374, 0.5252}}, // 0.9 x 0.8 x 0.5 x 0.8696
    };
    assert_spots(*state, spots, COUNT_OF(spots));
}

static void layers_and_order(void **state) {
    static const Spot spots[] = {
        {"layers", -1.5, -1.05, RED},
        {"layers", -0.5, -1.05, FLOOR},
        {"layers", -1.5, -0.35, FLOOR},
        {"layers", 0.5, -0.35, GREEN},
        {"layers", 0.5, 0.35, BLUE},
        {"layers", 1.5, 0.35, FLOOR},
        {"layers", -0.5, 1.05, FLOOR},
        {"order-key", -0.9, -0.7, RED},
        {"order-key", -0.1, -0.7, BLUE},
        {"order-key", 0.7, -0.7, BLUE},
        {"order-key", -0.5, 0.7, {0.25, 0.5688, 0.1938}},
        {"order-stack-31", 0, 0, GREY(0.9)},
        {"order-stack-32", 0, 0, GREY(0.9)},
        {"order-stack-33", 0, 0, GREY(0.9)},
        {"order-stack-65", 0, 0, GREY(0.9)},
        {"list-limit", 1.2, -0.95, {0.1375, 0.3125, 0.8375}}, // an eighth of the floor survives three
        {"invisible-between", 0, 0.7, {0.1, 0.15, 0.25}},
        {"invisible-between", 0.3, 0, GREEN},
    };
    assert_spots(*state, spots, COUNT_OF(spots));
}

static void blend_modes(void **state) {
    static const Spot spots[] = {
        {"blend-translucent", -1, -0.5, {0.6, 0.25, 0.25}},
        {"blend-translucent", 0, 0.2, {0.2875, 0.4063, 0.3688}},
        {"blend-stain", -1, -0.9, {0.8, 0.4, 0.2}},
        {"blend-stain", 1, 0, {0.2, 0.45, 0.5}},
        {"blend-normal", -1, -0.7, {0.4526, 0.3621, 0.2716}},
        {"blend-normal", -1, 0.7, {0.365, 0.292, 0.219}},
        {"blend-emissive", -1, -0.7, {0.2, 0.6, 0.4}},
        {"blend-emissive", 0, 0.7, {0.7, 0.2, 0.6}},
        {"emissive-not-hidden", -0.45, -0.5, {0.46, 0.26, 0.06}},
        {"emissive-not-hidden", 0.45, -0.5, {0.6, 0.4, 0.2}},
        {"emissive-not-hidden", -1.35, 0.5, {0.5, 0.3, 0.4}},
    };
    assert_spots(*state, spots, COUNT_OF(spots));
}

// With the eye and the sun overhead, the highlight is sun x F0 / (4 roughness^4).
static void material_and_light(void **state) {
    static const Spot spots[] = {
        {"finish", -1.3, -0.7, {0.3105, 0.398, 0.4855}},   // the receiver's 0.5, 1, 0.5
        {"finish", 0, -0.7, {0.0916, 0.0732, 0.0549}},     // metal, with the default roughness
        {"finish", 1.3, -0.7, {0.275, 0.22, 0.165}},       // pure Lambert
        {"finish", 0, 0.7, {0.2927, 0.2356, 0.1784}},      // halfway: 0.75, 0.6, 0.6
        {"point-lights", -1, 0, {0.6619, 0.4964, 0.1127}}, // a metre below a lamp of range 2: (15/16)^2
        {"lightmap-two-meshes", 1, -0.6, {0.6023, 0.3012, 0.1}},
    };
    assert_spots(*state, spots, COUNT_OF(spots));
}

static void regions_and_the_nearest_filter(void **state) {
    static const Spot spots[] = {
        {"texture-region", -0.725, -0.125, {1, 0, 0}}, // the last pixel before the other three quarters
        {"texture-region", -0.575, -0.125, TOP_RIGHT}, {"texture-region", 1.85, -0.15, BOTTOM_RIGHT},
        {"texture-region", -1.275, 0.65, {0, 0, 1}}, // four pixels wide
        {"texture-nearest", -1.325, -0.725, TOP_LEFT}, {"texture-nearest", -1.3, -0.725, TOP_RIGHT},
        {"texture-nearest", -1.3, -0.7, BOTTOM_RIGHT},
    };
    assert_spots(*state, spots, COUNT_OF(spots));
}

static void material_maps_and_distance(void **state) {
    static const Spot spots[] = {
        {"material-map", -1.3, -0.7, {0.0916, 0.0732, 0.0549}}, // metal, and 0.8
        {"material-map", 0, -0.7, {0.3085, 0.2524, 0.1962}},    // 0.4, 1, 0.6
        {"material-map", 1.3, -0.7, {0.3315, 0.2765, 0.2215}},  // 0, 0.5, 0.48
        {"distance-fade", -1.2, -0.8, RED},
        {"distance-fade", 1.2, -0.8, {0.7, 0.175, 0.175}},
        {"distance-fade", 0, 0, {0.6, 0.25, 0.25}}, // its centre is 4 m away, and the floor 5
        {"distance-fade", -1.2, 0.8, FLOOR},
        {"distance-fade", 1.2, 0.8, RED},
    };
    assert_spots(*state, spots, COUNT_OF(spots));
}

static void cameras_and_empty_scenes(void **state) {
    static const Spot spots[] = {
        {"camera-along-up", 1, -0.8, RED},         {"camera-along-up", 1.2, 0.8, FLOOR},
        {"camera-under-ceiling", -1.3, -0.8, RED}, // +X is to the left from below
        {"camera-under-ceiling", 1, -0.8, FLOOR},  {"no-objects", 0, 0, {0.1, 0.15, 0.25}},
        {"size-1x1", 0, 0, {0.6, 0.25, 0.25}},
    };
    assert_spots(*state, spots, COUNT_OF(spots));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_box_and_its_uv),
        TEST(textures),
        TEST(normals),
        TEST(fades),
        TEST(layers_and_order),
        TEST(blend_modes),
        TEST(material_and_light),
        TEST(regions_and_the_nearest_filter),
        TEST(material_maps_and_distance),
        TEST(cameras_and_empty_scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
