// Evaluates keyframes and the nodes that they move, the same on every machine.
#pragma once

#include "base/arena.h"
#include "scenes/motion/types.h"

// The channel has keys. A rotation takes the shorter arc at a constant rate.
void channel_value(const Keyframe *keys, const Channel *channel, bool is_rotation, double seconds,
                   float value[4]);
// world_from_node, for each node.
Transform *nodes_at(Arena *arena, const Motion *motion, double seconds);
// x, y, z and w of a transform that only rotates.
void quaternion_from_rotation(const Transform *rotation, float quaternion[4]);
