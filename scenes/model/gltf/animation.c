#include "scenes/model/gltf/animation.h"

#include "scenes/model/gltf/accessor.h"
#include "scenes/model/gltf/nodes.h"

#include <string.h>

enum { MAX_KEYFRAMES = 10000000 };

static bool choose(const Gltf *gltf, const Json *list, size_t *index) {
    const AnimationChoice *choice = &gltf->import->model->animation;
    const size_t count = json_array_size(list->value);
    const char **names = ARENA_NEW(gltf->arena, const char *, count);
    bool named = false;
    for (size_t i = 0; i < count; i++) {
        names[i] = json_string_value(json_object_get(json_array_get(list->value, i), "name"));
        named |= names[i] != NULL;
    }
    *index = choice->index;
    if (choice->name && named)
        return name_find("animation", choice->name, names, count, index, gltf->error);
    if (count == 0)
        return FAIL(gltf->error, "it has none");
    if (choice->name)
        return FAIL(gltf->error, "its animations have no names, so give an index below %zu", count);
    return *index < count ||
           FAIL(gltf->error, "the index must be below %zu, its number of animations", count);
}

static bool read_keys(Gltf *gltf, const Json *sampler, size_t components, Channel *channel) {
    static const char *const modes[] = {
        [INTERPOLATE_LINEAR] = "LINEAR", [INTERPOLATE_STEP] = "STEP", [INTERPOLATE_CUBIC] = "CUBICSPLINE"};
    Rig *rig = &gltf->import->model->rig;
    const Json input = json_member(sampler, "input");
    const Json output = json_member(sampler, "output");
    size_t mode = INTERPOLATE_LINEAR;
    Accessor times = {0};
    Accessor values = {0};
    if (!json_to_choice(json_member(sampler, "interpolation"), "interpolation", modes, COUNT_OF(modes), &mode,
                        gltf->error) ||
        !json_require(input, gltf->error) || !json_require(output, gltf->error) ||
        !accessor_open(gltf, input, 1, 1, &times) ||
        !accessor_open(gltf, output, components, components, &values))
        return false;
    const size_t values_a_key = mode == INTERPOLATE_CUBIC ? 3 : 1;
    if (times.count == 0 || values.count != values_a_key * times.count)
        return JSON_FAIL(*sampler, gltf->error, "it has %zu times and %zu values", times.count, values.count);
    if (rig->key_count + times.count > MAX_KEYFRAMES)
        return JSON_FAIL(*sampler, gltf->error, "past the limit of %d keyframes", MAX_KEYFRAMES);
    *channel = (Channel){(uint32_t)rig->key_count, (uint32_t)times.count, (Interpolation)mode};
    for (size_t i = 0; i < times.count; i++) {
        Keyframe key = {0};
        accessor_read(&times, i, &key.time);
        accessor_read(&values, values_a_key * i + values_a_key / 2, key.value);
        if (mode == INTERPOLATE_CUBIC) {
            accessor_read(&values, 3 * i, key.in_tangent);
            accessor_read(&values, 3 * i + 2, key.out_tangent);
        }
        float sum = key.time;
        for (int k = 0; k < 4; k++)
            sum += key.value[k] + key.in_tangent[k] + key.out_tangent[k];
        // Exporters repeat a time to make a jump.
        if (!isfinite(sum) || (i > 0 && key.time < rig->keys[rig->key_count - 1].time))
            return JSON_FAIL(*sampler, gltf->error, "its times must rise, and its values be finite");
        ARENA_PUSH(gltf->import->assets->scratch, rig->keys, rig->key_count, key);
    }
    return true;
}

static bool read_channel(GltfAnimation *animation, const Json *samplers, const Json *json) {
    static const char *const paths[] = {
        [NODE_POSITION] = "translation", [NODE_ROTATION] = "rotation", [NODE_SCALE] = "scale"};
    Gltf *gltf = animation->gltf;
    const Json target = json_member(json, "target");
    const char *path = "";
    if (!json_to_string(gltf->arena, json_member(&target, "path"), &path, gltf->error))
        return false;
    size_t which = 0;
    while (which < COUNT_OF(paths) && !string_equal(path, paths[which]))
        which++;
    if (which == COUNT_OF(paths) || !json_member(&target, "node").value) {
        import_omit(gltf->import, "the animation of anything but nodes' transforms");
        return true;
    }
    Json node;
    Json sampler;
    if (!gltf_follow(gltf, &gltf->lists[GLTF_NODES], json_member(&target, "node"), &node) ||
        !gltf_follow(gltf, samplers, json_member(json, "sampler"), &sampler))
        return false;
    Channel *channel = &animation->channels[node.index][which];
    if (!read_keys(gltf, &sampler, which == NODE_ROTATION ? 4 : 3, channel))
        return false;
    const Rig *rig = &gltf->import->model->rig;
    animation->seconds = MAX(animation->seconds, rig->keys[rig->key_count - 1].time);
    return true;
}

bool animation_read(Gltf *gltf, const uint32_t *parents, GltfAnimation *animation) {
    const Model *model = gltf->import->model;
    const Json list = json_member(&gltf->root, "animations");
    *animation = (GltfAnimation){gltf, parents};
    if (!model->animation.given) {
        if (json_array_size(list.value) > 0)
            import_omit(gltf->import, "animations (an object's 'animation' plays one)");
        return true;
    }
    size_t index = 0;
    if (!choose(gltf, &list, &index))
        return FAIL_IN(gltf->error, "animation: %s", model->path);
    const size_t nodes = json_array_size(gltf->lists[GLTF_NODES].value);
    animation->channels = arena_alloc(gltf->arena, nodes, sizeof *animation->channels);
    animation->rig_nodes = ARENA_NEW(gltf->arena, uint32_t, nodes);
    const Json chosen = json_item(&list, index);
    const Json channels = json_member(&chosen, "channels");
    const Json samplers = json_member(&chosen, "samplers");
    for (size_t i = 0; i < json_array_size(channels.value); i++) {
        const Json channel = json_item(&channels, i);
        if (!read_channel(animation, &samplers, &channel))
            return false;
    }
    return true;
}

static bool has_channels(const Channel channels[NODE_CHANNEL_COUNT]) {
    return channels[NODE_POSITION].key_count + channels[NODE_ROTATION].key_count +
               channels[NODE_SCALE].key_count >
           0;
}

bool animation_moves(const GltfAnimation *animation, size_t node) {
    size_t next = node + 1;
    for (int depth = 0; animation->channels && next > 0 && depth < MAX_NODE_DEPTH; depth++) {
        if (has_channels(animation->channels[next - 1]))
            return true;
        next = animation->parents[next - 1];
    }
    return false;
}

// A channel that the animation lacks holds the node's own value.
static bool make_node(const GltfAnimation *animation, const Json *json, MotionNode *node) {
    const Gltf *gltf = animation->gltf;
    const Channel *channels = animation->channels[json->index];
    if (!has_channels(channels))
        return node_local_transform(gltf, json, &node->parent_from_node);
    Trs trs;
    if (!node_trs(gltf, json, &trs))
        return false;
    Keyframe own[NODE_CHANNEL_COUNT] = {0};
    memcpy(own[NODE_POSITION].value, trs.translation.raw, sizeof trs.translation.raw);
    memcpy(own[NODE_ROTATION].value, trs.rotation, sizeof trs.rotation);
    memcpy(own[NODE_SCALE].value, trs.scale.raw, sizeof trs.scale.raw);
    Rig *rig = &gltf->import->model->rig;
    for (int i = 0; i < NODE_CHANNEL_COUNT; i++) {
        node->channels[i] = channels[i].key_count > 0 ? channels[i] : (Channel){(uint32_t)rig->key_count, 1};
        if (channels[i].key_count == 0)
            ARENA_PUSH(gltf->import->assets->scratch, rig->keys, rig->key_count, own[i]);
    }
    node->loop_seconds = animation->seconds;
    return true;
}

static bool add_node(GltfAnimation *animation, size_t index, int depth) {
    const Gltf *gltf = animation->gltf;
    const Json json = json_item(&gltf->lists[GLTF_NODES], index);
    if (animation->rig_nodes[index])
        return true;
    if (depth >= MAX_NODE_DEPTH)
        return JSON_FAIL(json, gltf->error, "past the limit of nodes nested %d deep", MAX_NODE_DEPTH);
    const uint32_t parent = animation->parents[index];
    MotionNode node = {0};
    if ((parent && !add_node(animation, parent - 1, depth + 1)) || !make_node(animation, &json, &node))
        return false;
    node.parent = parent ? animation->rig_nodes[parent - 1] : 0;
    Rig *rig = &gltf->import->model->rig;
    ARENA_PUSH(gltf->import->assets->scratch, rig->nodes, rig->node_count, node);
    animation->rig_nodes[index] = (uint32_t)rig->node_count;
    return true;
}

bool animation_rig_node(GltfAnimation *animation, size_t node, uint32_t *rig_node) {
    if (!add_node(animation, node, 0))
        return false;
    *rig_node = animation->rig_nodes[node] - 1;
    return true;
}
