// One invocation a tile: it lists the decals that reach the tile, in order, each with its range of depth slices.
// harness/render/draws/binning.c lays the buffer out, and holds the same test for `binning=cpu`.

// Narrows the depths at which the tile can lie between the two faces of a box along one axis. At a depth d, the
// tile spans (slope +- slope_spread) d + offset +- offset_spread along that axis.
void clip_to_slab(vec4 row, vec3 center, float half_side, inout vec2 depths) {
    float across = dot(row.xyz, center);
    float spread = (abs(dot(row.xyz, frame.right.xyz)) + abs(dot(row.xyz, frame.down.xyz))) * half_side;
    float perspective = frame.forward.w;
    float slope = dot(row.xyz, frame.forward.xyz) + across * perspective;
    float offset = row.w + across * (1.0 - perspective);
    float room = 0.501 + 4e-6 * (abs(row.w) + abs(offset)) + spread * (1.0 - perspective);
    vec2 slopes = vec2(slope, -slope) - spread * perspective;
    vec2 limits = (room + vec2(-offset, offset)) / max(abs(slopes), 1e-20);
    for (int face = 0; face < 2; face++) {
        if (slopes[face] >= 0.0)
            depths.y = min(depths.y, limits[face]);
        else
            depths.x = max(depths.x, -limits[face]);
    }
}

// A decal's bit is set in each column and each row of tiles that its outline spans. The words come in fours.
uint tile_mask(uvec2 tile, uint word) {
    uint cells = BINNING_HEADER_WORDS + word * (frame.tiles.x + frame.tiles.y);
    return decal_lists[cells + tile.x] & decal_lists[cells + frame.tiles.x + tile.y];
}

void main() {
    uvec2 tile = gl_GlobalInvocationID.xy;
    if (tile.x >= frame.tiles.x || tile.y >= frame.tiles.y)
        return;
    uint words = (decal_count() + 31u) / 32u;
    uint room = 0u;
    // A bit for each stretch of words that has any, so that the second sweep is short.
    uint span = (words + 127u) / 128u;
    uint used = 0u;
    for (uint word = 0u; word < words; word += 4u) {
        uvec4 masks = uvec4(tile_mask(tile, word), tile_mask(tile, word + 1u), tile_mask(tile, word + 2u), tile_mask(tile, word + 3u));
        ivec4 counts = bitCount(masks);
        room += uint(counts.x + counts.y + counts.z + counts.w);
        used |= masks != uvec4(0u) ? 1u << word / 4u / span : 0u;
    }
    // The rooms add up to a total that the CPU knows, so whoever takes the last readies the cursor for the next frame.
    uint start = room > 0u ? atomicAdd(decal_lists[0], room) : 0u;
    if (room > 0u && start + room == decal_lists[1])
        atomicExchange(decal_lists[0], 0u);
    start += frame.tiles.w + LIST_HEADER_WORDS * frame.tiles.x * frame.tiles.y;

    float side = float(1u << frame.tiles.z);
    vec2 pixel = (vec2(tile) + 0.5) * side - vec2(frame.right.w, frame.down.w);
    vec3 center = frame.right.xyz * pixel.x + frame.down.xyz * pixel.y;
    uint end = start;
    uvec2 shared_slices = uvec2(0u, frame.entries.z);
    // One loop takes the next decal wherever it is, so that neighbouring tiles test theirs side by side.
    uint word = 0u;
    uint stretch_end = 0u;
    uint mask = 0u;
    for (uint left = room; left > 0u; left--) {
        while (mask == 0u) {
            if (word == stretch_end) {
                word = 4u * span * uint(findLSB(used));
                stretch_end = word + 4u * span;
                used &= used - 1u;
            }
            mask = tile_mask(tile, word++);
        }
        uint index = 32u * (word - 1u) + uint(findLSB(mask));
        mask &= mask - 1u;
        vec2 depths = vec2(0.0, 1e38);
        clip_to_slab(decals[index].box_x, center, 0.5 * (side + 1.0), depths);
        clip_to_slab(decals[index].box_y, center, 0.5 * (side + 1.0), depths);
        clip_to_slab(decals[index].box_z, center, 0.5 * (side + 1.0), depths);
        depths *= vec2(0.9999, 1.0001);
        if (depths.x <= depths.y) {
            uvec2 slices = uvec2(depth_slice(depths.x, frame.decal_slices, frame.entries.z + 1u),
                                 depth_slice(depths.y, frame.decal_slices, frame.entries.z + 1u));
            decal_lists[end++] = index << frame.entries.y | slices.y << frame.entries.x | slices.x;
            shared_slices = uvec2(max(shared_slices.x, slices.x), min(shared_slices.y, slices.y));
        }
    }
    uint header = frame.tiles.w + LIST_HEADER_WORDS * (tile.y * frame.tiles.x + tile.x);
    decal_lists[header] = start;
    decal_lists[header + 1u] = end;
    decal_lists[header + 2u] = shared_slices.y << frame.entries.x | shared_slices.x;
}
