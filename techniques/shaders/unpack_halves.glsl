// Stands in for unpackHalf2x16 on a driver that cannot compile it. Records hold no infinity or NaN.
vec2 unpack_halves(uint word) {
    uvec2 halves = uvec2(word, word >> 16);
    uvec2 magnitude = halves & 0x7FFFu;
    // The exponent's bias rises from 15 to 127. Below the least exponent, the bits count steps of 2^-24.
    vec2 normal = uintBitsToFloat((magnitude << 13) + ((127u - 15u) << 23));
    vec2 value = mix(normal, vec2(magnitude) / 16777216.0, lessThan(magnitude, uvec2(0x400u)));
    return mix(value, -value, notEqual(halves & 0x8000u, uvec2(0u)));
}

#define unpackHalf2x16 unpack_halves
