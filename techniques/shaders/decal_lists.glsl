// For a pass that draws objects and applies a list of decals itself.
#include <decal.glsl>
#include <object.glsl>

// The list of the tile under this pixel.
uint tile_list() {
    uvec2 tile = uvec2(gl_FragCoord.xy) >> frame.tiles.z;
    return tile.y * frame.tiles.x + tile.x;
}

// Where a list starts and ends in `decal_lists`.
uvec2 list_range(uint list) {
    return uvec2(decal_lists[frame.tiles.w + 2u * list], decal_lists[frame.tiles.w + 2u * list + 1u]);
}

uint pixel_slice() {
    return depth_slice(view_depth(object_position()), frame.decal_slices, uint(SLICE_COUNT));
}

bool entry_reaches(uint entry, uint slice) {
    const uint FIELD = uint(SLICE_COUNT - 1);
    return (entry & FIELD) <= slice && (entry & FIELD << SLICE_BITS) >= slice << SLICE_BITS;
}

uint entry_decal(uint entry) {
    return entry >> 2 * SLICE_BITS;
}

// Each step reads only as much of the record as it needs.
void apply_listed_decal(uint index, vec3 normal, vec3 along_x, vec3 along_y, inout Surface surface, inout vec3 emission) {
    Decal decal;
    decal.box_x = decals[index].box_x;
    decal.box_y = decals[index].box_y;
    decal.box_z = decals[index].box_z;
    if (!is_in_box(decal_from_position(decal, v_position)))
        return;
    decal.weight = decals[index].weight;
    decal.size = decals[index].size;
    Projection at = project(decal, v_position, normal, along_x, along_y);
    if (at.weight <= 0.0 || !shares_layer(decal, object_layers()))
        return;
    decal.shares = decals[index].shares;
    vec4 color = decal_texture(decal, at);
    // Where alpha has rounded to zero, a texel's colour has not.
    if (!(color.a > 0.0))
        return;
    decal.look = decals[index].look;
    decal.emissive = HAS(FEATURE_EMISSIVE) && decal_is(decal, DECAL_EMITS) ? decals[index].emissive : vec4(0.0);
    DecalSample texel = decal_sample_from(decal, at, color);
    apply_decal(texel, surface);
    if (HAS(FEATURE_EMISSIVE) && !HAS(FEATURE_SHOW))
        emission += texel.emission;
}

// The object's colour under a list of decals. `sliced` passes over those that do not reach the pixel's depth.
vec3 shade_with_list(uint list, bool sliced) {
    uvec2 range = list_range(list);
    Surface surface = object_surface();
    vec3 own_normal = surface.normal;
    vec3 normal = object_normal();
    // Derivatives are undefined inside the loop, whose length differs between pixels.
    vec3 along_x = dFdx(v_position);
    vec3 along_y = dFdy(v_position);
    alpha_test();
    uint slice = pixel_slice();
    vec3 emission = vec3(0.0);
    for (uint i = range.x; i < range.y; i++) {
        uint entry = decal_lists[i];
        if (!sliced || entry_reaches(entry, slice))
            apply_listed_decal(entry_decal(entry), normal, along_x, along_y, surface, emission);
    }
    for (uint i = range.x; HAS(FEATURE_SHOW_OVERDRAW) && i < range.y; i++)
        emission += !sliced || entry_reaches(decal_lists[i], slice) ? OVERDRAW_STEP : vec3(0.0);
    surface.normal = normalize_or(surface.normal, own_normal);
    return shade_object(surface) + emission;
}
