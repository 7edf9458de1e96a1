// Town houses. The front is the plane z = 0, from x = 0 to the house's width.
#include "scenes/generated/kit.h"
#include "scenes/generated/paint.h"

#include <string.h>

static const float GROUND_FLOOR = 3.9F;
static const float STOREY = 3;
static const float HOUSE_DEPTH = 9;
static const float BAY = 2.3F;
static const Coat IRON = {STUFF_GLOSS, 0x2A2D31};

typedef struct Style {
    Coat wall;
    uint32_t trim, paint;
    const char *shop; // null for a plain ground floor
    bool awning, balconies, shutters;
} Style;

static const Style styles[] = {
    {{STUFF_BRICK, 0xD98A68}, 0xD9D0BE, 0x27503F, NULL, .balconies = false},
    {{STUFF_PLASTER, 0xE9CD96}, 0xF0EADC, 0x9B2F2A, "CAFE", .awning = true, .balconies = true},
    {{STUFF_PLASTER, 0xA9C0C4}, 0xEFEDE6, 0x35506E, NULL, .shutters = true},
    {{STUFF_BRICK, 0xB56A56}, 0xCFC6B4, 0x1F4A5C, "BOOKS", .balconies = true},
    {{STUFF_PLASTER, 0xDDA68C}, 0xF2E9DA, 0x3F6448, "DELI", .awning = true, .shutters = true},
    {{STUFF_BRICK, 0xE8C79C}, 0xE3DCCB, 0x5A3426, NULL, .balconies = true},
    {{STUFF_PLASTER, 0xE4DECF}, 0xBDB5A4, 0x28345A, "HOTEL", .awning = true, .balconies = true},
};

// There are no reflections to draw, so a pane fades from the sky's colour to the room's.
static void add_pane(Kit *kit, vec3s corner, float width, float height) {
    static const uint32_t glass[] = {0x7D9DBB, 0x62809E, 0x91AEC8, 0x55697E, 0xB7AE96};
    mesh_add_quad(&kit->part, corner, VEC3(width, 0, 0), VEC3(0, -height, 0));
    static const uint8_t shades[4] = {255, 150, 70, 35};
    for (size_t i = 0; i < COUNT_OF(shades); i++)
        memset(kit->part.vertices[i].color, shades[i], 3);
    kit_add_part(kit, (Coat){STUFF_GLOSS, glass[random_below(&kit->random, COUNT_OF(glass))]}, &IDENTITY);
}

static void add_shutters(Kit *kit, const Style *style, float x, float y) {
    const Coat wood = {STUFF_MATTE, style->paint};
    for (int side = 0; side < 2; side++) {
        const float left = x + (side ? 0.63F : -1.05F);
        kit_box(kit, wood, VEC3(left, y + 0.02F, -0.01F), VEC3(left + 0.42F, y + 1.68F, 0.04F));
        for (int slat = 0; slat < 9 && kit->detail > 0.5F; slat++) {
            const float low = y + 0.1F + 0.17F * (float)slat;
            kit_box(kit, wood, VEC3(left + 0.05F, low, 0.02F), VEC3(left + 0.37F, low + 0.1F, 0.06F));
        }
    }
}

// From the middle of its sill.
static void add_window(Kit *kit, const Style *style, float x, float y) {
    const Coat trim = {STUFF_MATTE, style->trim};
    const Coat frame = {STUFF_MATTE, 0xEDEBE4};
    add_pane(kit, VEC3(x - 0.55F, y + 1.7F, 0.025F), 1.1F, 1.7F);
    if (kit->detail < 0.1F)
        return;
    kit_box(kit, trim, VEC3(x - 0.72F, y - 0.1F, -0.01F), VEC3(x + 0.72F, y + 0.01F, 0.2F));
    kit_box(kit, trim, VEC3(x - 0.68F, y + 1.69F, -0.01F), VEC3(x + 0.68F, y + 1.9F, 0.11F));
    kit_box(kit, trim, VEC3(x - 0.76F, y + 1.88F, -0.02F), VEC3(x + 0.76F, y + 1.96F, 0.2F));
    kit_box(kit, frame, VEC3(x - 0.61F, y, -0.01F), VEC3(x - 0.52F, y + 1.7F, 0.07F));
    kit_box(kit, frame, VEC3(x + 0.52F, y, -0.01F), VEC3(x + 0.61F, y + 1.7F, 0.07F));
    kit_box(kit, frame, VEC3(x - 0.02F, y, -0.01F), VEC3(x + 0.02F, y + 1.7F, 0.045F));
    kit_box(kit, frame, VEC3(x - 0.55F, y + 1.12F, -0.01F), VEC3(x + 0.55F, y + 1.17F, 0.06F));
    if (style->shutters)
        add_shutters(kit, style, x, y);
}

static void add_balcony(Kit *kit, const Style *style, float x, float y) {
    kit_box(kit, (Coat){STUFF_STONE, style->trim}, VEC3(x - 0.95F, y - 0.14F, -0.03F),
            VEC3(x + 0.95F, y, 0.7F));
    const vec3s corners[] = {VEC3(x - 0.9F, y, 0), VEC3(x - 0.9F, y, 0.65F), VEC3(x + 0.9F, y, 0.65F),
                             VEC3(x + 0.9F, y, 0)};
    for (int side = 0; side < 3 && kit->detail > 0.2F; side++) {
        kit_rod(kit, IRON, vec3_along(corners[side], WORLD_UP, 0.95F),
                vec3_along(corners[side + 1], WORLD_UP, 0.95F), 0.028F, 6);
        const int bars = side == 1 ? 12 : 4;
        for (int bar = 0; bar < bars; bar++)
            kit_lathe(kit, IRON, vec3_mix(corners[side], corners[side + 1], (float)bar / (float)bars),
                      (const ProfilePoint[]){{0.012F, 0.95F}, {0.024F, 0.4F}, {0.012F, 0}}, 3, 8);
    }
}

static void add_door(Kit *kit, const Style *style, float x) {
    const Coat stone = {STUFF_STONE, style->trim};
    const Coat wood = {STUFF_PANEL, style->paint};
    kit_box(kit, stone, VEC3(x - 0.85F, -0.05F, -0.03F), VEC3(x + 0.85F, 0.16F, 0.5F));
    kit_box(kit, stone, VEC3(x - 0.78F, 0.1F, -0.02F), VEC3(x - 0.55F, 2.75F, 0.17F));
    kit_box(kit, stone, VEC3(x + 0.55F, 0.1F, -0.02F), VEC3(x + 0.78F, 2.75F, 0.17F));
    kit_box(kit, stone, VEC3(x - 0.92F, 2.72F, -0.03F), VEC3(x + 0.92F, 2.95F, 0.32F));
    kit_box(kit, wood, VEC3(x - 0.57F, 0.12F, -0.01F), VEC3(x + 0.57F, 2.3F, 0.1F));
    for (int panel = 0; panel < 4; panel++) {
        const vec3s low = VEC3(x + (panel % 2 ? 0.07F : -0.45F), panel < 2 ? 0.35F : 1.25F, 0.05F);
        kit_box(kit, wood, low, glms_vec3_add(low, VEC3(0.38F, 0.78F, 0.075F)));
    }
    add_pane(kit, VEC3(x - 0.56F, 2.73F, 0.05F), 1.12F, 0.45F);
    kit_ball(kit, (Coat){STUFF_GLOSS, 0xC9A74C}, VEC3(x + 0.48F, 1.18F, 0.14F), grey(0.07F), 8);
}

static void add_sign(Kit *kit, const char *word, float middle, float top) {
    const float dot = 0.09F;
    const int columns = (int)strlen(word) * LETTER_PITCH - 1;
    for (int i = 0; i < columns * LETTER_ROWS; i++) {
        const int row = i / columns;
        if (word_has_dot(word, i % columns, row))
            kit_quad(kit, (Coat){STUFF_MATTE, 0xFBEFC8},
                     VEC3(middle + ((float)(i % columns) - (float)columns / 2) * dot * 1.5F,
                          top - (float)row * dot, 0.29F),
                     VEC3(dot * 1.5F, 0, 0), VEC3(0, -dot, 0));
    }
}

static void add_awning(Kit *kit, const Style *style, float left, float right) {
    const int stripes = (int)((right - left) / 0.32F) | 1;
    const vec3s width = VEC3((right - left) / (float)stripes, 0, 0);
    for (int i = 0; i < stripes; i++) {
        const Coat cloth = {STUFF_LEAF, i % 2 ? 0xF1EADA : style->paint};
        const float x = left + width.x * (float)i;
        kit_quad(kit, cloth, VEC3(x, 2.92F, 0.2F), width, VEC3(0, -0.5F, 1.25F));
        kit_quad(kit, cloth, VEC3(x, 2.42F, 1.45F), width, VEC3(0, -0.2F, 0));
    }
}

static void add_shop(Kit *kit, const Style *style, float left, float right) {
    const Coat wood = {STUFF_PANEL, style->paint};
    kit_box(kit, wood, VEC3(left - 0.1F, 2.9F, -0.02F), VEC3(right + 0.1F, 3.6F, 0.26F));
    kit_box(kit, wood, VEC3(left, -0.04F, -0.02F), VEC3(right, 0.7F, 0.13F));
    const int panes = (int)((right - left) / 1.4F);
    const float pitch = (right - left) / (float)panes;
    for (int i = 0; i <= panes; i++) {
        const float x = left + pitch * (float)i;
        kit_box(kit, wood, VEC3(x - 0.06F, -0.03F, -0.01F), VEC3(x + 0.06F, 2.92F, 0.17F));
        if (i < panes)
            add_pane(kit, VEC3(x, 2.91F, 0.04F), pitch, 2.22F);
    }
    add_sign(kit, style->shop, (left + right) / 2, 3.47F);
    if (style->awning)
        add_awning(kit, style, left, right);
}

// What the street cannot see takes no lightmap.
static void add_shell(Kit *kit, const Style *style, float width, float height) {
    const vec3s down = VEC3(0, -height - 0.2F, 0);
    const Coat stone = {STUFF_STONE, style->trim};
    const float scale = kit->lightmap_scale;
    kit->lightmap_scale = scale / 8;
    kit_quad(kit, style->wall, VEC3(0.01F, height, -HOUSE_DEPTH), VEC3(0, 0, HOUSE_DEPTH), down);
    kit_quad(kit, style->wall, VEC3(width - 0.01F, height, 0), VEC3(0, 0, -HOUSE_DEPTH), down);
    kit_quad(kit, (Coat){STUFF_MATTE, 0x8A8078}, VEC3(width, height, -HOUSE_DEPTH), VEC3(-width, 0, 0), down);
    kit_quad(kit, (Coat){STUFF_MATTE, 0x4C4A4A}, VEC3(0, height, -HOUSE_DEPTH), VEC3(width, 0, 0),
             VEC3(0, 0, HOUSE_DEPTH));
    kit_box(kit, style->wall, VEC3(width * 0.2F, height - 0.1F, -1.9F),
            VEC3(width * 0.2F + 1.2F, height + 1.7F, -1.2F));
    kit_finish_object(kit);
    kit->lightmap_scale = scale;
    kit_quad(kit, style->wall, VEC3(0, height, 0), VEC3(width, 0, 0), down);
    kit_box(kit, kit_vary(kit, (Coat){STUFF_STONE, 0x9A958C}, 0.08F), VEC3(0.02F, -0.1F, -0.04F),
            VEC3(width - 0.02F, 0.55F, 0.06F));
    kit_box(kit, stone, VEC3(0.02F, GROUND_FLOOR - 0.2F, -0.04F), VEC3(width - 0.02F, GROUND_FLOOR, 0.14F));
    kit_box(kit, stone, VEC3(0.03F, height - 0.6F, -0.04F), VEC3(width - 0.03F, height - 0.1F, 0.1F));
    kit_box(kit, stone, VEC3(0.02F, height - 0.14F, -0.05F), VEC3(width - 0.02F, height + 0.1F, 0.5F));
    for (int i = 0; i < (int)(width / 0.45F) && kit->detail > 0.3F; i++) {
        const float x = 0.15F + 0.45F * (float)i;
        kit_box(kit, (Coat){STUFF_MATTE, style->trim}, VEC3(x, height - 0.38F, 0),
                VEC3(x + 0.18F, height - 0.12F, 0.36F));
    }
    kit_rod(kit, (Coat){STUFF_MATTE, 0x4B5054}, VEC3(0.2F, 0, 0.16F), VEC3(0.2F, height - 0.5F, 0.16F),
            0.055F, 10);
}

void build_house(Kit *kit, float width, uint32_t floors, uint32_t style_number) {
    const Style *style = &styles[style_number % COUNT_OF(styles)];
    const uint32_t bays = (uint32_t)(width / BAY);
    const float pitch = width / (float)bays;
    add_shell(kit, style, width, GROUND_FLOOR + STOREY * (float)floors + 0.7F);
    add_door(kit, style, width - pitch / 2);
    if (style->shop)
        add_shop(kit, style, 0.7F, width - pitch - 0.3F);
    for (uint32_t floor = 0; floor < floors; floor++) {
        for (uint32_t bay = 0; bay < bays; bay++) {
            const float x = pitch * ((float)bay + 0.5F);
            const float y = GROUND_FLOOR + STOREY * (float)floor;
            add_window(kit, style, x, y + 0.7F);
            if (style->balconies && (bay + floor) % 2 == 0 && floor < 3)
                add_balcony(kit, style, x, y + 0.45F);
        }
    }
    kit_finish_object(kit);
}

// A bay of goods, 4 m wide and 0.7 m deep. Its front is left open for a pane, from 0.55 m to 2.15 m high.
void build_shop_window(Kit *kit) {
    static const uint32_t goods[] = {0xD8452F, 0xEDB63B, 0x4F9A52, 0xF2EBDD, 0x3C72B5};
    const Coat wood = {STUFF_MATTE, 0x2F4A44};
    kit_box(kit, wood, VEC3(-2.06F, 0, 0), VEC3(2.06F, 0.55F, 0.76F));
    kit_box(kit, wood, VEC3(-2.1F, 2.15F, 0), VEC3(2.1F, 2.25F, 0.8F));
    kit_box(kit, (Coat){STUFF_MATTE, 0x6B5844}, VEC3(-2, 0.55F, 0), VEC3(2, 2.15F, 0.05F));
    for (int post = 0; post < 4; post++) {
        const float x = -2 + 4 * (float)post / 3;
        kit_box(kit, wood, VEC3(x - 0.035F, 0.55F, 0.66F), VEC3(x + 0.035F, 2.15F, 0.74F));
    }
    for (int shelf = 0; shelf < 3; shelf++) {
        const float y = 0.6F + 0.5F * (float)shelf;
        kit_box(kit, (Coat){STUFF_MATTE, 0xC9B391}, VEC3(-1.95F, y - 0.04F, 0.06F), VEC3(1.95F, y, 0.5F));
        for (int item = 0; item < 12; item++) {
            const Coat coat = {STUFF_GLOSS, goods[random_below(&kit->random, COUNT_OF(goods))]};
            const vec3s foot = VEC3(-1.76F + 0.32F * (float)item, y, 0.33F);
            const float height = random_between(&kit->random, 0.16F, 0.36F);
            kit_rod(kit, coat, foot, vec3_along(foot, WORLD_UP, height), 0.09F, 10);
        }
    }
}
