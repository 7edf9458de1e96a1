// Adds direct light to what the G-buffer pass left in scene colour.
#include <encoding.glsl>
#include <lighting.glsl>

void main() {
    float depth = read_depth().r;
    vec3 position = position_from_depth(SAMPLE_POSITION, depth);
    // Every read comes before the discard, so that they wait for memory together.
    vec3 base_color = read_gbuffer_base().rgb;
    vec3 material = read_gbuffer_material().xyz;
    vec3 normal = decode_normal(read_gbuffer_normal().xyz);
#ifdef NORMALS_MAY_CANCEL
    if (HAS_DECAL_NORMALS) {
        // The receiver's own normal is gone by now, so the depth buffer stands in for it.
        vec3 rebuilt = cross(dFdy(position), dFdx(position));
        normal = has_cancelled(normal) ? rebuilt : normal;
    }
#endif
    if (depth == 0.0)
        discard;
    Surface surface = Surface(base_color, normalize(normal), material);
    out_scene_color = vec4(shade(surface, position, HAS_BAKED_LIGHT ? vec3(0.0) : frame.ambient.rgb), 0.0);
}
