#include <box.glsl>

// A crater, in widths of the decal.
const float RADIUS = 0.3;
const float DEPTH = 0.25;

float depth_at(vec2 uv) {
    return DEPTH * smoothstep(RADIUS, 0.3 * RADIUS, distance(uv, vec2(0.5)));
}

void main() {
    Decal decal = box_decal();
    Projection at = box_projection(decal);

    // Follow the view ray below the surface, in the decal's own axes, until it meets the crater.
    mat3 axes = decal_axes(decal);
    vec3 ray = -direction_to_eye(at.position) * axes;
    vec2 stride = ray.xz / max(-ray.y, 0.1) * DEPTH / float(STEPS);
    for (int i = 0; i < STEPS && DEPTH * float(i) / float(STEPS) < depth_at(at.uv); i++)
        at.uv += stride;

    // The uv now jumps between pixels, so the mip level comes from the surface's gradients.
    at.implicit_gradients = false;
    DecalSample texel = sample_decal(decal, at);
    discard_if_empty(at, texel);

    Surface surface = decal_surface(texel);
    vec2 slope = vec2(depth_at(at.uv + vec2(0.01, 0.0)), depth_at(at.uv + vec2(0.0, 0.01))) - depth_at(at.uv);
    surface.normal = normalize(axes * vec3(slope.x, 0.01, slope.y));
    out_scene_color = decal_overlay(texel, shade(surface, at.position, probe_light(at.position, surface.normal)));
}
