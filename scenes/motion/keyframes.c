#include "scenes/motion/keyframes.h"

#include "scenes/geometry/space.h"

#include <assert.h>
#include <string.h>

static double dot(const double a[4], const double b[4]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static void normalize(double q[4]) {
    const double length = sqrt(dot(q, q));
    for (int i = 0; i < 4; i++)
        q[i] = length > 0 ? q[i] / length : i == 3;
}

// Shoemake's slerp (1985) without libm: the arc is halved until its chord is as good as it is.
static void slerp(const float from[4], const float to[4], double share, float result[4]) {
    double ends[2][4] = {{from[0], from[1], from[2], from[3]}, {to[0], to[1], to[2], to[3]}};
    const double sign = dot(ends[0], ends[1]) < 0 ? -1 : 1;
    for (int i = 0; i < 4; i++)
        ends[1][i] *= sign;
    normalize(ends[0]);
    normalize(ends[1]);
    while (dot(ends[0], ends[1]) < 0.99995) {
        const int dropped = share < 0.5;
        for (int i = 0; i < 4; i++)
            ends[dropped][i] = ends[0][i] + ends[1][i];
        normalize(ends[dropped]);
        share = 2 * share - (dropped ? 0 : 1);
    }
    for (int i = 0; i < 4; i++)
        result[i] = (float)(ends[0][i] + (ends[1][i] - ends[0][i]) * share);
}

// glTF 2.0, appendix C.5.
static void hermite(const Keyframe *from, const Keyframe *to, double t, float result[4]) {
    const double span = (double)to->time - from->time;
    const double eased = t * t * (3 - 2 * t);
    for (int i = 0; i < 4; i++)
        result[i] = (float)((1 - eased) * from->value[i] + eased * to->value[i] +
                            span * t * (1 - t) * ((1 - t) * from->out_tangent[i] - t * to->in_tangent[i]));
}

void channel_value(const Keyframe *keys, const Channel *channel, bool is_rotation, double seconds,
                   float value[4]) {
    assert(channel->key_count > 0);
    const Keyframe *from = keys + channel->first_key;
    const Keyframe *const end = from + channel->key_count;
    for (const Keyframe *later = end; later - from > 1;) {
        const Keyframe *middle = from + (later - from) / 2;
        *(middle->time <= (float)seconds ? &from : &later) = middle;
    }
    const Keyframe *to = from + 1;
    if (to == end || (float)seconds <= from->time || channel->interpolation == INTERPOLATE_STEP) {
        memcpy(value, from->value, sizeof from->value);
        return;
    }
    const double share = (seconds - from->time) / ((double)to->time - from->time);
    if (channel->interpolation == INTERPOLATE_CUBIC)
        hermite(from, to, share, value);
    else if (is_rotation)
        slerp(from->value, to->value, share, value);
    else
        for (int i = 0; i < 4; i++)
            value[i] = (float)(from->value[i] + ((double)to->value[i] - from->value[i]) * share);
}

static Transform node_local(const Keyframe *keys, const MotionNode *node, double seconds) {
    if (node->channels[0].key_count == 0)
        return node->parent_from_node;
    if (node->loop_seconds > 0)
        seconds -= floor(seconds / node->loop_seconds) * node->loop_seconds;
    float values[NODE_CHANNEL_COUNT][4];
    for (int i = 0; i < NODE_CHANNEL_COUNT; i++)
        channel_value(keys, &node->channels[i], i == NODE_ROTATION, seconds, values[i]);
    const float *q = values[NODE_ROTATION];
    return transform_place(q[0] != 0 || q[1] != 0 || q[2] != 0 ? transform_from_quaternion(q) : IDENTITY,
                           vec3_from(values[NODE_SCALE]), vec3_from(values[NODE_POSITION]));
}

Transform *nodes_at(Arena *arena, const Motion *motion, double seconds) {
    Transform *world_from_node = ARENA_NEW(arena, Transform, motion->node_count);
    for (size_t i = 0; i < motion->node_count; i++) {
        const MotionNode *node = &motion->nodes[i];
        assert(node->parent <= i);
        const Transform local = node_local(motion->keys, node, seconds);
        world_from_node[i] =
            node->parent ? transform_compose(&world_from_node[node->parent - 1], &local) : local;
    }
    return world_from_node;
}

// Shepperd, "Quaternion from Rotation Matrix" (1978): each row is the quaternion times one of its components.
void quaternion_from_rotation(const Transform *rotation, float quaternion[4]) {
    const vec3s x = rotation->axes[0];
    const vec3s y = rotation->axes[1];
    const vec3s z = rotation->axes[2];
    double rows[4][4] = {{1.0 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                         {x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                         {x.z + z.x, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x},
                         {y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z}};
    int largest = 3;
    for (int i = 0; i < 3; i++)
        largest = rows[i][i] > rows[largest][largest] ? i : largest;
    normalize(rows[largest]);
    for (int i = 0; i < 4; i++)
        quaternion[i] = (float)rows[largest][i];
}
