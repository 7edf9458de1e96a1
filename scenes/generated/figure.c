// A soldier who carries a rifle, as one skinned mesh with one animation: a walk on the spot.
#include "scenes/generated/kit.h"
#include "scenes/generated/paint.h"

typedef enum Bone { HIPS, CHEST, LEFT_THIGH, LEFT_SHIN, RIGHT_THIGH, RIGHT_SHIN, BONE_COUNT } Bone;

enum { POSES = 8, SEGMENTS = 16 };

static const float STRIDE_SECONDS = 1;
static const Coat UNIFORM = {STUFF_MATTE, 0xA39A72};
static const Coat WEBBING = {STUFF_MATTE, 0x5F6848};
static const Coat LEATHER = {STUFF_MATTE, 0x3A3029};
static const Coat SKIN = {STUFF_MATTE, 0xD6A583};
static const Coat STEEL = {STUFF_MATTE, 0x2C2E31};

// Where each bone turns, in the bind pose.
static const struct {
    Bone parent;
    vec3s pivot;
} bones[BONE_COUNT] = {
    [HIPS] = {HIPS, {{0, 0.95F, 0}}},
    [CHEST] = {HIPS, {{0, 1.12F, 0}}},
    [LEFT_THIGH] = {HIPS, {{0.1F, 0.92F, 0}}},
    [LEFT_SHIN] = {LEFT_THIGH, {{0.1F, 0.5F, 0}}},
    [RIGHT_THIGH] = {HIPS, {{-0.1F, 0.92F, 0}}},
    [RIGHT_SHIN] = {RIGHT_THIGH, {{-0.1F, 0.5F, 0}}},
};

// Binds the vertices that were added since the last call: to one bone above the pivot and to the other below
// it, and to both across the joint.
static void bind(Kit *kit, size_t *bound, Bone above, Bone below, float height) {
    const float blend_width = 0.2F;
    Mesh *mesh = &kit->meshes[STUFF_MATTE];
    while (*bound < mesh->vertex_count) {
        const float share = clamp01((mesh->positions[*bound].y - height) / blend_width + 0.5F);
        ARENA_PUSH(mesh->arena, mesh->influences, *bound,
                   (Influences){{(uint8_t)above, (uint8_t)below}, {share, 1 - share}});
    }
}

static void add_leg(Kit *kit, size_t *bound, Bone thigh, Bone shin) {
    static const ProfilePoint trousers[] = {{0, 1},          {0.095F, 0.96F}, {0.105F, 0.82F}, {0.09F, 0.64F},
                                            {0.08F, 0.57F},  {0.078F, 0.5F},  {0.076F, 0.43F}, {0.08F, 0.35F},
                                            {0.066F, 0.22F}, {0, 0.2F}};
    const float x = bones[thigh].pivot.x;
    kit_lathe(kit, UNIFORM, VEC3(x, 0, 0), trousers, COUNT_OF(trousers), SEGMENTS);
    kit_ball(kit, WEBBING, VEC3(x, 0.5F, 0.05F), VEC3(0.13F, 0.16F, 0.1F), SEGMENTS);
    kit_rod(kit, LEATHER, VEC3(x, 0.03F, 0), VEC3(x, 0.25F, 0), 0.06F, SEGMENTS);
    kit_ball(kit, LEATHER, VEC3(x, 0.055F, 0.06F), VEC3(0.12F, 0.12F, 0.3F), SEGMENTS);
    bind(kit, bound, thigh, shin, bones[shin].pivot.y);
}

static void add_arm(Kit *kit, vec3s shoulder, vec3s elbow, vec3s hand) {
    kit_ball(kit, UNIFORM, shoulder, grey(0.15F), SEGMENTS);
    kit_rod(kit, UNIFORM, shoulder, elbow, 0.058F, SEGMENTS);
    kit_ball(kit, UNIFORM, elbow, grey(0.115F), SEGMENTS);
    kit_rod(kit, UNIFORM, elbow, hand, 0.045F, SEGMENTS);
    kit_ball(kit, LEATHER, hand, grey(0.1F), SEGMENTS);
}

static void add_body(Kit *kit, size_t *bound) {
    static const ProfilePoint trunk[] = {{0, 1.53F},     {0.12F, 1.51F},  {0.2F, 1.45F},  {0.205F, 1.32F},
                                         {0.19F, 1.2F},  {0.175F, 1.12F}, {0.18F, 1.04F}, {0.205F, 0.92F},
                                         {0.19F, 0.84F}, {0, 0.82F}};
    mesh_add_lathe(&kit->part, trunk, COUNT_OF(trunk), kit_segments(kit, SEGMENTS));
    const Transform flattened = transform_place(IDENTITY, VEC3(1, 1, 0.68F), grey(0));
    kit_add_part(kit, UNIFORM, &flattened);
    kit_ball(kit, LEATHER, VEC3(0, 1.02F, 0), VEC3(0.41F, 0.09F, 0.29F), SEGMENTS);
    bind(kit, bound, CHEST, HIPS, bones[CHEST].pivot.y);

    kit_ball(kit, WEBBING, VEC3(0, 1.3F, 0.02F), VEC3(0.39F, 0.42F, 0.31F), SEGMENTS);
    kit_box(kit, WEBBING, VEC3(-0.15F, 1.12F, -0.28F), VEC3(0.15F, 1.46F, -0.1F));
    kit_rod(kit, UNIFORM, VEC3(-0.19F, 1.5F, -0.2F), VEC3(0.19F, 1.5F, -0.2F), 0.06F, SEGMENTS);
    kit_rod(kit, SKIN, VEC3(0, 1.48F, 0), VEC3(0, 1.62F, 0.01F), 0.052F, SEGMENTS);
    kit_ball(kit, SKIN, VEC3(0, 1.66F, 0.02F), VEC3(0.18F, 0.23F, 0.2F), SEGMENTS);
    kit_ball(kit, WEBBING, VEC3(0, 1.73F, 0), VEC3(0.25F, 0.19F, 0.27F), SEGMENTS);
    kit_ball(kit, STEEL, VEC3(0, 1.675F, 0.09F), VEC3(0.16F, 0.05F, 0.08F), SEGMENTS);
    add_arm(kit, VEC3(0.22F, 1.43F, 0), VEC3(0.19F, 1.22F, 0.22F), VEC3(-0.08F, 1.33F, 0.46F));
    add_arm(kit, VEC3(-0.22F, 1.43F, 0), VEC3(-0.29F, 1.18F, 0.04F), VEC3(-0.12F, 1.29F, 0.25F));
    kit_box(kit, STEEL, VEC3(-0.135F, 1.33F, 0.06F), VEC3(-0.085F, 1.41F, 0.58F));
    kit_box(kit, STEEL, VEC3(-0.128F, 1.2F, 0.33F), VEC3(-0.092F, 1.34F, 0.39F));
    kit_rod(kit, STEEL, VEC3(-0.11F, 1.385F, 0.55F), VEC3(-0.11F, 1.385F, 0.86F), 0.013F, 8);
    bind(kit, bound, CHEST, CHEST, 0);
}

// A rotation is a quaternion whose w is 1, so that no figure hangs on a sine.
static Keyframe key_of(Bone bone, NodeChannel channel, size_t pose) {
    // About half of each angle in radians, from the heel's strike on. A leg swings forward about -X.
    static const float hip[POSES] = {-0.23F, -0.16F, -0.02F, 0.1F, 0.17F, 0.07F, -0.14F, -0.26F};
    static const float knee[POSES] = {0.04F, 0.15F, 0.09F, 0.05F, 0.16F, 0.52F, 0.56F, 0.24F};
    static const float drop[POSES / 2] = {0.06F, 0.03F, 0, 0.02F};
    const size_t own = (pose + (bone >= RIGHT_THIGH ? POSES / 2 : 0)) % POSES;
    const float twist = 0.3F * (hip[own] - hip[(own + POSES / 2) % POSES]);
    const vec3s turns[BONE_COUNT] = {VEC3(0, 0.5F * twist, 0), VEC3(0.07F, -twist, 0), VEC3(hip[own], 0, 0),
                                     VEC3(knee[own], 0, 0),    VEC3(hip[own], 0, 0),   VEC3(knee[own], 0, 0)};
    const float time = STRIDE_SECONDS * (float)pose / POSES;
    if (channel == NODE_SCALE)
        return (Keyframe){time, {1, 1, 1}};
    if (channel == NODE_ROTATION) {
        const vec3s turn = turns[bone];
        const float length = sqrtf(1 + glms_vec3_dot(turn, turn));
        return (Keyframe){time, {turn.x / length, turn.y / length, turn.z / length, 1 / length}};
    }
    const vec3s origin =
        bone == HIPS ? VEC3(0, drop[pose % (POSES / 2)], 0) : bones[bones[bone].parent].pivot;
    const vec3s offset = glms_vec3_sub(bones[bone].pivot, origin);
    return (Keyframe){time, {offset.x, offset.y, offset.z}};
}

static void add_walk(Arena *arena, Model *model) {
    Rig *rig = &model->rig;
    Joint *joints = ARENA_NEW(arena, Joint, BONE_COUNT);
    for (Bone bone = HIPS; bone < BONE_COUNT; bone++) {
        MotionNode node = {bone == HIPS ? 0 : bones[bone].parent + 1, .loop_seconds = STRIDE_SECONDS};
        for (NodeChannel channel = NODE_POSITION; channel < NODE_CHANNEL_COUNT; channel++) {
            node.channels[channel] = (Channel){(uint32_t)rig->key_count, POSES + 1};
            for (size_t pose = 0; pose <= POSES; pose++)
                ARENA_PUSH(arena, rig->keys, rig->key_count, key_of(bone, channel, pose));
        }
        ARENA_PUSH(arena, rig->nodes, rig->node_count, node);
        joints[bone] = (Joint){bone, transform_place(IDENTITY, grey(1), glms_vec3_negate(bones[bone].pivot))};
    }
    ARENA_PUSH(arena, model->instances, model->instance_count, (Instance){0, IDENTITY, joints, BONE_COUNT});
}

void build_figure(Kit *kit) {
    const AnimationChoice *choice = &kit->model->animation;
    size_t bound = 0;
    add_leg(kit, &bound, LEFT_THIGH, LEFT_SHIN);
    add_leg(kit, &bound, RIGHT_THIGH, RIGHT_SHIN);
    add_body(kit, &bound);
    if (choice->given && (choice->name ? string_equal(choice->name, "Walk") : choice->index == 0))
        add_walk(kit->assets->scratch, kit->model);
    else
        kit->meshes[STUFF_MATTE].influences = NULL;
}
