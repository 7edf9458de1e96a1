// For passes that draw boxes, which rebuild the receiver from the depth buffer.
#include <decal.glsl>

#if !defined(ON_TILE) || defined(VULKAN)
// The stencil is written, which with a discard would otherwise make the tests late.
layout(early_fragment_tests) in;
#endif

layout(location = 0) flat in vec4 v_box_x;
layout(location = 1) flat in vec4 v_box_y;
layout(location = 2) flat in vec4 v_box_z;
layout(location = 3) flat in uvec4 v_weight;
layout(location = 4) flat in uvec4 v_look;
layout(location = 5) flat in vec4 v_size;
layout(location = 6) flat in uvec3 v_shares;
layout(location = 7) flat in vec3 v_emissive;
#ifdef PARENTS
layout(location = 8) flat in uint v_parent;
#else
const uint v_parent = 0u;
#endif

float depth_beside(ivec2 offset) {
#ifdef ON_TILE
    return 0.0; // never used: options that need neighbours are refused on tile
#else
    return read_depth_at(clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), image_size() - 1)).r;
#endif
}

Decal box_decal() {
    return Decal(v_box_x, v_box_y, v_box_z, v_weight, v_look, v_size, uvec4(v_shares, v_parent), vec4(v_emissive, 0.0));
}

// The step of the position along the screen's axis, measured on one side.
vec3 step_beside(vec3 position, ivec2 axis, int side) {
    return (position_from_depth(SAMPLE_POSITION + vec2(axis * side), depth_beside(axis * side)) - position) * float(side);
}

// How badly one side continues to the centre: by its depth with 5 taps, and by its slope with 9. One that leaves the
// buffer loses.
float side_error(float depth, ivec2 direction) {
    ivec2 last = ivec2(gl_FragCoord.xy) + direction * (HAS(FEATURE_9_TAP) ? 2 : 1);
    ivec2 overhang = max(-last, last - image_size() + 1);
    float near = depth_beside(direction);
    float miss = HAS(FEATURE_9_TAP) ? (near - depth) + (near - depth_beside(direction * 2)) : near - depth;
    return max(abs(miss), 4.0 * float(max(overhang.x, overhang.y)));
}

vec3 tapped_step(vec3 position, float depth, ivec2 axis) {
    return side_error(depth, axis) <= side_error(depth, -axis) ? step_beside(position, axis, 1) : step_beside(position, axis, -1);
}

// At a depth edge, a quad's difference spans two surfaces and would pick far too coarse a mip.
vec2 corrected_uv_step(Decal decal, vec3 position, vec2 measured, ivec2 axis, vec3 pixel) {
    if (HAS(FEATURE_MIPS_FROM_NEIGHBOURS)) {
        vec2 before = uv_step(decal, step_beside(position, axis, -1));
        vec2 after = uv_step(decal, step_beside(position, axis, 1));
        return dot(before, before) <= dot(after, after) ? before : after;
    }
    float limit = 2.0 * length(uv_step(decal, step_on_plane(position, decal_axes(decal)[1], pixel)));
    return length(measured) > limit ? normalize(measured) * limit : measured;
}

Projection box_projection(Decal decal) {
    float depth = read_depth().r;
    vec3 position = position_from_depth(SAMPLE_POSITION, depth);
    vec3 along_x = dFdx(position);
    vec3 along_y = dFdy(position);
    // With x to the right and y down, this order always faces the eye.
    vec3 normal = normalize(HAS(FEATURE_5_TAP | FEATURE_9_TAP)
                                ? cross(tapped_step(position, depth, ivec2(0, 1)), tapped_step(position, depth, ivec2(1, 0)))
                                : cross(along_y, along_x));
    Projection at = project(decal, position, normal, along_x, along_y);
    at.implicit_gradients = !HAS(FEATURE_MIPS_FROM_NEIGHBOURS | FEATURE_MIPS_FROM_PLANE);
    if (!at.implicit_gradients)
        at.uv_gradients = vec4(corrected_uv_step(decal, position, at.uv_gradients.xy, ivec2(1, 0), frame.right.xyz),
                               corrected_uv_step(decal, position, at.uv_gradients.zw, ivec2(0, 1), frame.down.xyz));
    at.covered = at.covered && depth != 0.0;
#ifdef READS_LAYERS
    uint layers = uint(read_layers().r * 255.0 + 0.5);
#ifdef PARENTS
    layers |= uint(read_layers().g * 255.0 + 0.5) << 8;
#endif
    bool shared_layer = shares_layer(decal, layers);
    at.covered = at.covered && shared_layer;
#endif
    return at;
}
