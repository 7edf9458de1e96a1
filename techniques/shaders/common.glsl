// What every shader starts with. The prelude before it defines FEATURES, which Vulkan specialises.
#include <decal_records.glsl>
#include <records.glsl>

#ifdef VULKAN
#define BINDING(group, index) set = group, binding = index
#define VERTEX_INDEX gl_VertexIndex
#else
#define BINDING(group, index) binding = index
#define VERTEX_INDEX gl_VertexID
#endif

// A pass that reads a multisampled attachment shades every sample.
#ifdef MULTISAMPLED
#define PER_SAMPLE sample
#define SAMPLE_POSITION (floor(gl_FragCoord.xy) + gl_SamplePosition)
#else
#define PER_SAMPLE
#define SAMPLE_POSITION gl_FragCoord.xy
#endif

#define HAS(features) ((FEATURES & (features)) != 0u)
#define HAS_DECAL_NORMALS HAS(FEATURE_DECAL_NORMALS)
#define HAS_DECAL_MATERIALS HAS(FEATURE_DECAL_MATERIALS)
#define HAS_BAKED_LIGHT (HAS(FEATURE_LIGHTMAPS | FEATURE_PROBES) && !HAS(FEATURE_SHOW))

layout(std140, BINDING(0, BINDING_FRAME)) uniform FrameBlock {
    FrameData frame;
};

ivec2 image_size() {
    return ivec2(frame.size.xy);
}

uint decal_count() {
    return uint(frame.size.w);
}

// Reversed depth, with y running down in every API.
vec4 clip_from_relative(vec3 position) {
    vec4 p = vec4(position, 1.0);
    return vec4(dot(frame.clip_x, p), dot(frame.clip_y, p), dot(frame.clip_z, p), dot(frame.clip_w, p));
}

vec3 position_from_depth(vec2 pixel, float depth) {
    vec4 p = frame.from_x * pixel.x + frame.from_y * pixel.y + frame.from_depth * depth + frame.from_one;
    return p.xyz * (1.0 / p.w);
}

vec3 world_position(vec3 position) {
    return position + frame.eye.xyz;
}

float view_depth(vec3 position) {
    return dot(position, frame.forward.xyz);
}

// A float's bits rise nearly as its logarithm, so slices are nearly even in that. `slices` holds the first one's depth
// and their number for each step of the bits.
uint depth_slice(float depth, vec4 slices, uint count) {
    return uint(clamp(float(floatBitsToInt(max(depth, 1e-30)) - floatBitsToInt(slices.x)) * slices.y, 0.0, float(count - 1u)));
}

vec3 direction_to_eye(vec3 position) {
    return normalize(frame.to_eye.xyz - position * frame.forward.w);
}

// How a point moves over a plane through it for one pixel, along frame.right or frame.down: a ray differential
// (Igehy, "Tracing Ray Differentials", 1999).
vec3 step_on_plane(vec3 position, vec3 normal, vec3 pixel) {
    vec3 sideways = pixel * mix(1.0, view_depth(position), frame.forward.w);
    vec3 ray = direction_to_eye(position);
    float facing = dot(normal, ray);
    return sideways - ray * (dot(normal, sideways) / (facing < 0.0 ? min(facing, -1e-4) : max(facing, 1e-4)));
}

// What the attachment `layers` holds of an object's layers, and of its number as a parent.
vec4 encode_layers(float layers) {
#ifdef PARENTS
    return vec4(uvec4(uint(layers + 0.5) & 255u, uint(layers + 0.5) >> 8, 0u, 0u)) / 255.0;
#else
    return vec4(layers / 255.0);
#endif
}

// How much of a blended surface shows. `opacity` is as in ObjectData.
float blended_share(float opacity, float alpha) {
    return clamp(opacity < 0.0 ? -opacity : opacity * alpha, 0.0, 1.0);
}

// IEC 61966-2-1.
vec3 linear_from_srgb(vec3 encoded) {
    return mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}
