// Decals of wear and damage.
#include "scenes/generated/paint.h"

// A blot with droplets, as a sum of soft blobs.
Paint paint_splat(float u, float v) {
    const float x = u - 0.5F;
    const float y = v - 0.5F;
    float field = 0.05F / (x * x + y * y + 1e-4F);
    for (int i = 0; i < 26; i++) {
        const float dx = cell_share(i, 0, 1) - 0.5F;
        const float dy = cell_share(i, 1, 1) - 0.5F;
        const float reach = mix(0.2F, 0.44F, cell_share(i, 2, 1));
        const float radius = mix(0.05F, 0.012F, ramp(0.2F, 0.44F, reach));
        const float distance = length2(x - dx / length2(dx, dy) * reach, y - dy / length2(dx, dy) * reach);
        field += radius * radius / (distance * distance + 1e-6F);
    }
    return (Paint){grey(mix(0.85F, 1, noise(u, v, 6, 2, 2))), ramp(0.98F, 1.08F, field),
                   0.012F * ramp(0.95F, 1.8F, field)};
}

// Fades to nothing before the image's edge.
static float vignette(float u, float v, float start) {
    return ramp(0.49F, start, length2(u - 0.5F, v - 0.5F));
}

// Four arms wander out from the middle, and each forks once.
Paint paint_crack(float u, float v) {
    const vec3s at = VEC3(u - 0.5F + 0.09F * (noise(u, v, 7, 4, 20) - 0.5F),
                          v - 0.5F + 0.09F * (noise(u, v, 7, 4, 21) - 0.5F), 0);
    static const float arms[][4] = {{0, 0, 0.44F, 0.1F},           {0, 0, -0.43F, -0.14F},
                                    {0.06F, 0.01F, -0.02F, 0.36F}, {-0.1F, -0.03F, 0.05F, -0.38F},
                                    {0.22F, 0.05F, 0.33F, -0.2F},  {-0.25F, -0.08F, -0.36F, 0.16F},
                                    {0.02F, 0.18F, 0.17F, 0.33F},  {-0.03F, -0.19F, -0.2F, -0.33F}};
    float distance = 1;
    for (size_t i = 0; i < COUNT_OF(arms); i++)
        distance = MIN(distance, distance_to_segment(at, VEC3(arms[i][0], arms[i][1], 0),
                                                     VEC3(arms[i][2], arms[i][3], 0)));
    const float width = 0.003F + 0.009F * vignette(u, v, 0);
    const float gap = ramp(width, width * 0.3F, distance);
    return (Paint){grey(0.09F), MAX(gap, 0.22F * ramp(4 * width, 0, distance)) * vignette(u, v, 0.4F),
                   -0.006F * gap};
}

// Water that mirrors a little sky, inside a rim of wet ground.
Paint paint_puddle(float u, float v) {
    const float shore = length2(u - 0.5F, v - 0.5F) + 0.42F * (noise(u, v, 4, 4, 22) - 0.5F);
    const float water = ramp(0.29F, 0.265F, shore);
    const vec3s sky = vec3_mix(VEC3(0.33F, 0.41F, 0.52F), VEC3(0.5F, 0.58F, 0.68F), noise(u, v, 3, 2, 23));
    return (Paint){vec3_mix(grey(0.12F), sky, water),
                   mix(0.65F * ramp(0.38F, 0.28F, shore), 0.92F, water) * vignette(u, v, 0.44F), 0};
}

Paint paint_stain(float u, float v) {
    const float blot = vignette(u, v, 0) * (0.2F + 1.2F * noise(u, v, 5, 5, 24));
    return (Paint){VEC3(0.24F, 0.22F, 0.19F), ramp(0.2F, 0.9F, blot), 0};
}

// The blob that stands in for a moving thing's shadow.
Paint paint_shadow(float u, float v) {
    return (Paint){VEC3(0.22F, 0.24F, 0.3F), 0.85F * ramp(0.5F, 0.2F, length2(u - 0.5F, v - 0.5F)), 0};
}

// Dirt that rain has washed down a wall.
Paint paint_streaks(float u, float v) {
    const float reach = 0.15F + 0.85F * ramp(0.25F, 0.8F, noise(u, v / 16, 14, 3, 25));
    return (Paint){VEC3(0.3F, 0.28F, 0.24F),
                   ramp(reach, 0, v) * ramp(0, 0.08F, v) * ramp(0.5F, 0.25F, fabsf(u - 0.5F)), 0};
}

Paint paint_bullet_hole(float u, float v) {
    const float radius = length2(u - 0.5F, v - 0.5F);
    const float ragged = radius * (0.6F + 0.8F * noise(u, v, 7, 3, 26));
    const float chip = ramp(0.3F, 0.27F, ragged);
    const vec3s crater = vec3_mix(grey(0.04F), VEC3(0.8F, 0.77F, 0.7F), ramp(0.1F, 0.22F, ragged));
    return (Paint){vec3_mix(grey(0.2F), crater, chip), MAX(chip, 0.5F * vignette(u, v, 0.2F)),
                   -0.12F * ramp(0.3F, 0, ragged)};
}

// A repair in fresh asphalt, sealed with tar.
Paint paint_patch(float u, float v) {
    const float edge = MAX(fabsf(u - 0.5F), fabsf(v - 0.5F)) + 0.03F * noise(u, v, 6, 3, 27);
    const float grit = noise(u, v, 96, 1, 28);
    const float tar = ramp(0.455F, 0.465F, edge);
    return (Paint){grey(mix(0.27F + 0.1F * grit, 0.17F, tar)), ramp(0.495F, 0.485F, edge),
                   0.002F * grit + 0.004F * tar};
}

Paint paint_leaves(float u, float v) {
    Paint paint = {VEC3(0.7F, 0.5F, 0.15F), 0, 0};
    for (int i = 0; i < 16; i++) {
        const vec3s along =
            vec3_unit_or(VEC3(cell_share(i, 2, 29) - 0.5F, cell_share(i, 3, 29) - 0.5F, 0), WORLD_UP);
        const float x = u - mix(0.1F, 0.9F, cell_share(i, 0, 29));
        const float y = v - mix(0.1F, 0.9F, cell_share(i, 1, 29));
        const float length = (x * along.x + y * along.y) / 0.065F;
        const float inside = 1 - length * length - fabsf(x * along.y - y * along.x) / 0.034F;
        if (inside > 0)
            paint = (Paint){vec3_mix(VEC3(0.62F, 0.3F, 0.1F), VEC3(0.85F, 0.7F, 0.22F), cell_share(i, 4, 29)),
                            MAX(paint.alpha, ramp(0, 0.15F, inside)), 0.008F * inside};
    }
    return paint;
}

// A large soft film with ripples, which covers nearly all of its box.
Paint paint_film(float u, float v) {
    const float swirl = noise(u, v, 14, 4, 30);
    const float thick = ramp(0.56F, 0.585F, swirl);
    return (Paint){grey(0.7F + 0.3F * noise(u, v, 64, 2, 31)),
                   ramp(0.5F, 0.48F, MAX(fabsf(u - 0.5F), fabsf(v - 0.5F))) * mix(0.08F, 1, thick),
                   0.004F * ramp(0.54F, 0.66F, swirl)};
}
