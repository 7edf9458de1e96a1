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

void main() {
    uvec2 tile = gl_GlobalInvocationID.xy;
    if (tile.x >= frame.tiles.x || tile.y >= frame.tiles.y)
        return;
    // A decal's bit is set in each column and each row of tiles that its outline spans.
    uint words = (decal_count() + 31u) / 32u;
    uint column = BINNING_HEADER_WORDS + tile.x * words;
    uint row = BINNING_HEADER_WORDS + (frame.tiles.x + tile.y) * words;
    uint room = 0u;
    uvec2 used = uvec2(words, 0u);
    for (uint word = 0u; word < words; word++) {
        uint mask = decal_lists[column + word] & decal_lists[row + word];
        room += uint(bitCount(mask));
        used = mask != 0u ? uvec2(min(used.x, word), word + 1u) : used;
    }
    // The rooms add up to a total that the CPU knows, so whoever takes the last readies the cursor for the next frame.
    uint start = room > 0u ? atomicAdd(decal_lists[0], room) : 0u;
    if (room > 0u && start + room == decal_lists[1])
        atomicExchange(decal_lists[0], 0u);
    start += frame.tiles.w + 2u * frame.tiles.x * frame.tiles.y;

    float side = float(1u << frame.tiles.z);
    vec2 pixel = (vec2(tile) + 0.5) * side - vec2(frame.right.w, frame.down.w);
    vec3 center = frame.right.xyz * pixel.x + frame.down.xyz * pixel.y;
    uint end = start;
    for (uint word = used.x; word < used.y; word++) {
        for (uint mask = decal_lists[column + word] & decal_lists[row + word]; mask != 0u; mask &= mask - 1u) {
            uint index = 32u * word + uint(findLSB(mask));
            vec2 depths = vec2(0.0, 3e38);
            clip_to_slab(decals[index].box_x, center, 0.5 * (side + 1.0), depths);
            clip_to_slab(decals[index].box_y, center, 0.5 * (side + 1.0), depths);
            clip_to_slab(decals[index].box_z, center, 0.5 * (side + 1.0), depths);
            depths *= vec2(0.9999, 1.0001);
            if (depths.x <= depths.y)
                decal_lists[end++] = (index << SLICE_BITS | depth_slice(depths.y, frame.decal_slices, uint(SLICE_COUNT))) << SLICE_BITS |
                                     depth_slice(depths.x, frame.decal_slices, uint(SLICE_COUNT));
        }
    }
    uint list = frame.tiles.w + 2u * (tile.y * frame.tiles.x + tile.x);
    decal_lists[list] = start;
    decal_lists[list + 1u] = end;
}
