#include "scenes/placed.h"

#include "scenes/aim.h"
#include "scenes/assets.h"
#include "scenes/motion/instant.h"

// Its width, as a share of the picture's height, and its depth, as a share of its width.
static const float WIDTH_OF_VIEW = 0.15F;
static const float DEPTH_OF_WIDTH = 0.4F;

bool scene_place_decal(Arena *arena, Scene *scene, const SceneView *view, float x, float y, Error *error) {
    SurfacePoint point;
    if (!view_pick(view, x, y, &point))
        return FAIL(error, "there is no surface there to put a decal on");
    if (scene->decal_count >= MAX_DECALS)
        return FAIL(error, "past the limit of %d decals", MAX_DECALS);
    Decal decal = DEFAULT_DECAL;
    const float width = MAX(WIDTH_OF_VIEW * view_height_at(view, point.position), 10 * (float)MIN_LENGTH);
    decal.size = VEC3(width, width * DEPTH_OF_WIDTH, width);
    decal.place = (uint32_t)scene->decal_count;
    decal_stand_on(&decal, &point, 0);
    Progress progress;
    progress_start(&progress, scene->name);
    if (!assets_texture(&(Assets){.arena = arena, .scene = scene, .progress = &progress},
                        (TextureRequest){PLACED_DECAL_TEXTURE, .use = TEXTURE_DECAL_COLOR}, &decal.texture,
                        error))
        return false;
    ARENA_PUSH(arena, scene->decals, scene->decal_count, decal);
    scene->motion.spans = life_spans_make(arena, scene);
    return true;
}
