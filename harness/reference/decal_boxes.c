#include "harness/reference/decal_boxes.h"

#include "scenes/motion/instant.h"

static double distance_weight(const Decal *decal, double distance) {
    const double start = decal->fade_distance[0];
    const double end = decal->fade_distance[1];
    if (end == 0 || distance <= start)
        return 1;
    return distance >= end ? 0 : (end - distance) / (end - start);
}

static DecalBox decal_box_make(const Decal *decal, const Projection *projection, double seconds) {
    DecalBox box = {.decal = decal,
                    .center = v3_sub(v3_from(decal_position_at(decal, seconds)), projection->eye),
                    .cos_start = cos(decal->angle_fade[0] * PI / 180),
                    .cos_end = cos(decal->angle_fade[1] * PI / 180)};
    box.distance = v3_length(box.center);
    box.opacity = decal->opacity * distance_weight(decal, box.distance);
    for (int i = 0; i < 3; i++) {
        box.axes[i] = v3_from(decal->axes[i]);
        box.box_from_world[i] = v3_scale(box.axes[i], 1 / (double)decal->size.raw[i]);
    }
    return box;
}

static void project_box(const DecalBox *box, const Projection *projection, ClipPosition corners[8]) {
    for (int corner = 0; corner < 8; corner++) {
        V3 point = box->center;
        for (int i = 0; i < 3; i++)
            point = v3_add_scaled(point, box->axes[i], ((corner >> i & 1) - 0.5) * box->decal->size.raw[i]);
        corners[corner] = project_point(projection, point);
    }
}

// In view unless every corner is outside the same plane of the frustum.
static bool is_in_view(Rectangle screen, const ClipPosition corners[8]) {
    unsigned all_outside = ~0U;
    for (int i = 0; i < 8; i++) {
        const ClipPosition p = corners[i];
        const bool outside[] = {(p.x < 0), (p.x > screen.right * p.w),
                                (p.y < 0), (p.y > screen.bottom * p.w),
                                (p.z < 0), (p.z > p.w)};
        for (unsigned plane = 0; plane < COUNT_OF(outside); plane++)
            if (!outside[plane])
                all_outside &= ~(1U << plane);
    }
    return (all_outside & 0x3F) == 0;
}

static Rectangle screen_bounds(Rectangle screen, const ClipPosition corners[8]) {
    V3 low = v3_all(INFINITY);
    V3 high = v3_all(-INFINITY);
    for (int i = 0; i < 8; i++) {
        if (corners[i].w <= 0)
            return screen;
        const V3 point = {corners[i].x / corners[i].w, corners[i].y / corners[i].w};
        low = v3_min(low, point);
        high = v3_max(high, point);
    }
    return (Rectangle){
        (int32_t)clamp(low.x - 1, 0, screen.right), (int32_t)clamp(low.y - 1, 0, screen.bottom),
        (int32_t)clamp(high.x + 2, 0, screen.right), (int32_t)clamp(high.y + 2, 0, screen.bottom)};
}

// A decal in view pairs with each object that shares a layer with it and whose bounds its own overlap.
static uint32_t *pair_with_objects(Arena *arena, const Scene *scene, const DecalBox *boxes, double seconds) {
    Arena scratch = {0};
    uint32_t *paired = ARENA_NEW(&scratch, uint32_t, scene->object_count);
    uint32_t *last_paired = ARENA_NEW(arena, uint32_t, scene->object_count);
    for (uint32_t d = 0; d < scene->decal_count; d++) {
        const Decal reach = decal_reach(scene, d);
        const Bounds bounds = decal_bounds_at(&reach, seconds);
        for (size_t o = 0; o < scene->object_count && boxes[d].in_view; o++) {
            if (paired[o] < DECALS_PER_OBJECT && decal_may_touch(&reach, &scene->objects[o]) &&
                bounds_overlap(&bounds, &scene->objects[o].bounds)) {
                paired[o]++;
                last_paired[o] = d;
            }
        }
    }
    arena_free(&scratch);
    return last_paired;
}

// Empty if it is out of view.
static Rectangle find_on_screen(DecalBox *box, const Projection *projection, Rectangle screen) {
    ClipPosition corners[8];
    project_box(box, projection, corners);
    box->in_view = is_in_view(screen, corners);
    return box->in_view ? screen_bounds(screen, corners) : (Rectangle){0};
}

static Rectangle rectangle_union(Rectangle a, Rectangle b) {
    if (a.left == a.right || b.left == b.right)
        return a.left == a.right ? b : a;
    return (Rectangle){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                       MAX(a.bottom, b.bottom)};
}

DecalBoxes decal_boxes_make(Arena *arena, const Scene *scene, const Projection *projection, uint32_t width,
                            uint32_t height, double seconds) {
    const Rectangle screen = {0, 0, (int32_t)width, (int32_t)height};
    Arena scratch = {0};
    Rectangle *bounds = ARENA_NEW(&scratch, Rectangle, scene->decal_count);
    DecalBox *boxes = ARENA_NEW(arena, DecalBox, scene->decal_count);
    DecalBox *at_start = scene->stuck ? ARENA_NEW(arena, DecalBox, scene->decal_count) : NULL;
    for (size_t i = 0; i < scene->decal_count; i++) {
        boxes[i] = decal_box_make(&scene->decals[i], projection, seconds);
        if (distance_weight(boxes[i].decal, boxes[i].distance) == 0)
            continue;
        bounds[i] = find_on_screen(&boxes[i], projection, screen);
        if (!at_start || !decal_sticks(scene, &scene->decals[i]))
            continue;
        at_start[i] = decal_box_make(&scene->stuck[i].at_start, projection, seconds);
        at_start[i].opacity = boxes[i].opacity;
        const Decal reach = decal_reach(scene, i);
        DecalBox around = decal_box_make(&reach, projection, seconds);
        bounds[i] = rectangle_union(bounds[i], find_on_screen(&around, projection, screen));
        boxes[i].in_view = around.in_view;
    }
    const Grid tiles = grid_make(arena, width, height, TILE_SIZE, bounds, scene->decal_count);
    arena_free(&scratch);
    return (DecalBoxes){boxes, at_start, tiles, pair_with_objects(arena, scene, boxes, seconds)};
}
