// For a pass that draws objects and applies a list of decals itself.
#include <decal.glsl>
#include <object.glsl>

#ifndef UNIFORM_LOOP
#define UNIFORM_LOOP FAVOURS_UNIFORM_LOOPS
#endif

// The list of the tile under this pixel.
uint tile_list() {
    uvec2 tile = uvec2(gl_FragCoord.xy) >> frame.tiles.z;
    return tile.y * frame.tiles.x + tile.x;
}

uint pixel_slice() {
    return depth_slice(view_depth(object_position()), frame.decal_slices, frame.entries.z + 1u);
}

uint list_header(uint list, uint word) {
    return decal_lists[frame.tiles.w + LIST_HEADER_WORDS * list + word];
}

// Where a list starts and ends in `decal_lists`.
uvec2 list_range(uint list) {
    return uvec2(list_header(list, 0u), list_header(list, 1u));
}

bool entry_reaches(uint entry, uint slice) {
    return all(bvec2((entry & frame.entries.z) <= slice, (entry & frame.entries.w) >= slice << frame.entries.x));
}

uint entry_decal(uint entry) {
    return entry >> frame.entries.y;
}

// A pixel's surface, and its steps to the next pixels.
struct Receiver {
    vec3 normal, along_x, along_y;
    uint slice;
};

#ifdef STUCK
Receiver receiver_at_start;
#endif

// This is apply_decal, in steps that each read only as much of the record as they need. A branch costs as much as
// ten multiplications, so the tests share one.
void apply_listed_decal(uint index, Receiver receiver, inout Surface surface, inout vec3 emission) {
    Decal decal;
    vec3 position = v_position;
#ifdef PARENTS
    decal.shares.w = decals[index].shares.w;
#endif
#ifdef STUCK
    // The record of one that sticks here is its reach, and names the one that applies to the surface at time 0.
    surface_turn = mat3(1.0);
    if (decal.shares.w == object_layers() >> 8) {
        index = decals[index].look.x;
        position = v_start_position;
        receiver = receiver_at_start;
        stick_to_surface(v_turned_x, v_turned_y);
    }
#endif
    decal.box_x = decals[index].box_x;
    decal.box_y = decals[index].box_y;
    decal.box_z = decals[index].box_z;
    decal.weight = decals[index].weight;
    decal.size.w = HAS(FEATURE_DEPTH_FADE) ? decals[index].size.w : 0.0;
    Projection at = project(decal, position, receiver.normal, receiver.along_x, receiver.along_y);
    if (!all(bvec3(at.covered, at.weight > 0.0, shares_layer(decal, object_layers()))))
        return;
    decal.shares = decals[index].shares;
    decal.look = decals[index].look;
    vec4 texel = decal_texture(decal, at);
    // Where alpha has rounded to zero, a texel's colour has not.
    if (!(texel.a > 0.0))
        return;
    float alpha = texel.a * at.weight;
        if (HAS_DECAL_NORMALS && decal_is(decal, DECAL_CHANGES_NORMAL)) {
        decal.size = decals[index].size;
        surface.normal = add_mapped_normal(surface.normal - surface.normal * alpha, alpha, decal, at);
    }
    if (HAS_DECAL_MATERIALS)
        surface.material += (decal_material(decal, at) - surface.material) * (decal_is(decal, DECAL_CHANGES_MATERIAL) ? alpha : 0.0);
    vec2 shares = decal_is(decal, DECAL_CHANGES_COLOR) ? vec2(alpha, at.weight) : vec2(0.0);
    surface.base_color = blend_color(surface.base_color, decal_tint(decal) * texel.rgb, shares.x, shares.y, decal_stains(decal));
    if (HAS(FEATURE_EMISSIVE) && !HAS(FEATURE_SHOW) && decal_is(decal, DECAL_EMITS))
        emission += decals[index].emissive.rgb * texel.rgb * at.weight;
}

// The next entry is read a round ahead; every buffer of lists ends in a spare word.
void apply_list(uvec2 range, bool sliced, Receiver receiver, inout Surface surface, inout vec3 emission) {
    uint next = decal_lists[range.x];
    for (uint i = range.x; i < range.y;) {
        uint entry = next;
        next = decal_lists[++i];
        if (sliced && !entry_reaches(entry, receiver.slice))
            continue;
        if (HAS(FEATURE_SHOW_OVERDRAW))
            emission += OVERDRAW_STEP;
        else
            apply_listed_decal(entry_decal(entry), receiver, surface, emission);
    }
}

// The object's colour under a list of decals. `sliced` passes over those that do not reach the pixel's depth.
vec3 shade_with_list(uint list, bool sliced) {
    uvec2 range = list_range(list);
    Surface surface = object_surface();
    vec3 own_normal = surface.normal;
    // Derivatives are undefined inside the loop, whose length differs between pixels.
    Receiver receiver = Receiver(object_normal(), dFdx(v_position), dFdy(v_position), pixel_slice());
#ifdef STUCK
    receiver_at_start = Receiver(normalize(v_start_normal) * object_side(), dFdx(v_start_position), dFdy(v_start_position), 0u);
#endif
    alpha_test();
    vec3 emission = vec3(0.0);
#if defined(SUBGROUPS) && UNIFORM_LOOP
    // Where a subgroup's pixels all want the whole of one list, the loop is uniform, so the records can stay in scalar
    // registers (Sousa and Geffroy, "The Devil is in the Details", 2016). Helper pixels may be left out of the vote.
    uvec2 first = subgroupBroadcastFirst(range);
    bool whole = first == range && (!sliced || entry_reaches(list_header(list, 2u), receiver.slice));
    if (subgroupAll(whole) && whole)
        apply_list(first, false, receiver, surface, emission);
    else
#endif
        apply_list(range, sliced, receiver, surface, emission);
    surface.normal = normalize_or(surface.normal, own_normal);
    return shade_object(surface) + emission;
}
