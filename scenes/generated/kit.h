// A construction kit for generated models: simple solids, in a few materials, gathered into objects.
#pragma once

#include "scenes/model/model.h"

typedef enum Stuff {
    STUFF_ASPHALT,
    STUFF_PAVING,
    STUFF_BRICK,
    STUFF_PLASTER,
    STUFF_STONE, // large trim, which is lightmapped like all before it
    STUFF_PANEL, // the last that is lightmapped
    STUFF_MATTE,
    STUFF_GLOSS,
    STUFF_LEAF,
    STUFF_ROCK,
    STUFF_COUNT,
} Stuff;

typedef struct Coat {
    Stuff stuff;
    uint32_t rgb; // sRGB, as 0xRRGGBB
} Coat;

typedef struct Kit {
    const Assets *assets;
    Model *model;
    float detail;
    Random random;        // for what must not change with the detail
    Transform place;      // of the parts that are added next
    float lightmap_scale; // of the object that is being built
    Mesh part;            // built by hand, for kit_add_part
    Mesh meshes[STUFF_COUNT];
    Error *error;
    bool failed;
} Kit;

Kit kit_start(const Assets *assets, Model *model, Error *error);
// What was added since the last call becomes one mesh for each material.
void kit_finish_object(Kit *kit);
// Parts are next added about `origin`, turned about Y.
void kit_stand_at(Kit *kit, vec3s origin, float degrees);
// `full` at full detail, and fewer below it.
uint32_t kit_segments(const Kit *kit, uint32_t full);
// Scales a colour's sRGB values by a random factor near 1.
Coat kit_vary(Kit *kit, Coat coat, float spread);

// Moves `kit->part` into the object. The coat multiplies its vertex colours.
void kit_add_part(Kit *kit, Coat coat, const Transform *transform);
void kit_quad(Kit *kit, Coat coat, vec3s corner, vec3s right, vec3s down);
void kit_box(Kit *kit, Coat coat, vec3s min, vec3s max);
void kit_lathe(Kit *kit, Coat coat, vec3s base, const ProfilePoint *profile, size_t count, uint32_t segments);
void kit_rod(Kit *kit, Coat coat, vec3s from, vec3s to, float radius, uint32_t segments);
void kit_ball(Kit *kit, Coat coat, vec3s center, vec3s size, uint32_t segments);
// Gives the part smooth normals, from its triangles.
void kit_smooth_part(Kit *kit);

// Each stands at the kit's place, and faces +Z.
void build_house(Kit *kit, float width, uint32_t floors, uint32_t style);
void build_car(Kit *kit, uint32_t rgb);
void build_shop_window(Kit *kit);
void build_figure(Kit *kit);
void build_tree(Kit *kit);
void build_lamp(Kit *kit);
void build_hydrant(Kit *kit);
void build_bollard(Kit *kit);
void build_bin(Kit *kit);
void build_bench(Kit *kit);
void build_crate(Kit *kit, float side);
void build_barrel(Kit *kit, uint32_t rgb);

void build_street(Kit *kit);
void build_canyon(Kit *kit);
void build_yard(Kit *kit);
