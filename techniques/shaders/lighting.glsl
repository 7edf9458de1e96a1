// A surface, and the light that leaves it.
layout(BINDING(0, BINDING_LIGHTMAP)) uniform sampler2D lightmap;
layout(BINDING(0, BINDING_PROBES)) uniform sampler3D probes;

// A mixed normal shorter than this has cancelled; an 8-bit target cannot show an exact zero.
const float CANCELLED_NORMAL = 1.0 / 32.0;
// What each fragment adds to the overdraw view.
const vec3 OVERDRAW_STEP = vec3(0.12, 0.03, 0.008);

struct Surface {
    vec3 base_color;
    vec3 normal;
    vec3 material; // metallic, specular, roughness
};

vec3 diffuse_color(Surface surface) {
    return surface.base_color * (1.0 - surface.material.x);
}

bool has_cancelled(vec3 normal) {
    return dot(normal, normal) < CANCELLED_NORMAL * CANCELLED_NORMAL;
}

vec3 normalize_or(vec3 mixed, vec3 fallback) {
    return has_cancelled(mixed) ? fallback : normalize(mixed);
}

// First-order spherical harmonics. The three colour channels are slabs of one texture.
vec3 probe_light(vec3 position, vec3 normal) {
    if (!HAS(FEATURE_PROBES))
        return frame.ambient.rgb;
    vec3 cell = clamp(position * frame.probe_scale.xyz + frame.probe_offset.xyz, vec3(0.0), frame.probe_counts.xyz - 1.0);
    vec3 uvw = (cell + 0.5) / (frame.probe_counts.xyz * vec3(1.0, 1.0, 3.0));
    vec4 basis = vec4(normal, 1.0);
    return max(vec3(dot(textureLod(probes, uvw, 0.0), basis), dot(textureLod(probes, uvw + vec3(0.0, 0.0, 1.0 / 3.0), 0.0), basis),
                    dot(textureLod(probes, uvw + vec3(0.0, 0.0, 2.0 / 3.0), 0.0), basis)), 0.0);
}

vec3 indirect_light(bool lightmapped, vec2 lightmap_uv, vec3 position, vec3 normal) {
    if (HAS(FEATURE_LIGHTMAPS) && lightmapped)
        return textureLod(lightmap, lightmap_uv, 0.0).rgb;
    return probe_light(position, normal);
}

// The BRDF times N.L, and times pi: Lambert, GGX (Walter et al., 2007), height-correlated Smith (Heitz, 2014) and
// Schlick's Fresnel (1994).
vec3 reflectance(Surface surface, vec3 to_eye, vec3 to_light) {
    vec3 halfway = to_eye + to_light;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    float nl = max(dot(surface.normal, to_light), 0.0);
    float nv = max(dot(surface.normal, to_eye), 1e-4);
    float alpha = max(surface.material.z, 0.045);
    alpha *= alpha;
    float alpha2 = alpha * alpha;
    // 1 - (N.H)^2 by a cross product, which keeps its precision in a tight highlight.
    vec3 sine = cross(surface.normal, halfway);
    float cosine = dot(surface.normal, halfway) * alpha;
    float root = alpha / max(dot(sine, sine) + cosine * cosine, 1e-12);
    float smith = nl * sqrt(mix(nv * nv, 1.0, alpha2)) + nv * sqrt(mix(nl * nl, 1.0, alpha2));
    vec3 f0 = mix(vec3(0.08 * surface.material.y), surface.base_color, surface.material.x);
    float edge = 1.0 - clamp(dot(to_eye, halfway), 0.0, 1.0);
    float edge2 = edge * edge;
    vec3 fresnel = mix(f0, vec3(min(1.0, 50.0 * f0.g)), edge2 * edge2 * edge);
    return (diffuse_color(surface) + fresnel * (0.5 * root * root / smith)) * nl;
}

vec3 debug_view(Surface surface, vec3 position) {
    if (HAS(FEATURE_SHOW_BASE))
        return surface.base_color;
    if (HAS(FEATURE_SHOW_NORMAL))
        return linear_from_srgb(surface.normal * 0.5 + 0.5);
    if (HAS(FEATURE_SHOW_DEPTH))
        return linear_from_srgb(vec3(log(frame.range.y / view_depth(position)) / log(frame.range.y / frame.range.x)));
    return vec3(0.0);
}

// Inverse square, under a window that ends at the light's range (Karis, "Real Shading in Unreal Engine 4", 2013).
// Only the lights of the point's cell are visited: see harness/render/draws/lights.h.
vec3 point_lights(Surface surface, vec3 position, vec3 to_eye) {
    vec3 color = vec3(0.0);
    vec4 clip = clip_from_relative(position);
    uvec2 cell = uvec2(clamp((clip.xy / clip.w * 0.5 + 0.5) * float(LIGHT_CELLS), 0.0, float(LIGHT_CELLS - 1u)));
    uvec2 mask = frame.light_masks[cell.x].xy & frame.light_masks[LIGHT_CELLS + cell.y].xy &
                 frame.light_masks[2u * LIGHT_CELLS + depth_slice(view_depth(position), frame.light_slices, LIGHT_CELLS)].xy;
    while ((mask.x | mask.y) != 0u) {
        int i = mask.x != 0u ? findLSB(mask.x) : 32 + findLSB(mask.y);
        mask &= mask - (mask.x != 0u ? uvec2(1u, 0u) : uvec2(0u, 1u));
        vec3 to_light = frame.lights[2 * i].xyz - position;
        float distance2 = dot(to_light, to_light);
        float reach = distance2 * frame.lights[2 * i].w;
        float window = 1.0 - reach * reach;
        if (window > 0.0 && dot(surface.normal, to_light) > 0.0)
            color += frame.lights[2 * i + 1].rgb * (window * window / max(distance2, 0.01)) *
                     reflectance(surface, to_eye, to_light * inversesqrt(max(distance2, 1e-12)));
    }
    return color;
}

vec3 shade_under(Surface surface, vec3 position, vec3 indirect, bool takes_point_lights) {
    if (HAS(FEATURE_SHOW))
        return debug_view(surface, position);
    vec3 to_eye = direction_to_eye(position);
    vec3 color = diffuse_color(surface) * indirect + frame.sun_color.rgb * reflectance(surface, to_eye, frame.to_sun.xyz);
    if (HAS(FEATURE_POINT_LIGHTS) && takes_point_lights)
        color += point_lights(surface, position, to_eye);
    // A half-float target would turn more into infinity, and blending that into NaN.
    return min(color, 60000.0);
}

vec3 shade(Surface surface, vec3 position, vec3 indirect) {
    return shade_under(surface, position, indirect, true);
}

vec3 shade_sun_only(Surface surface, vec3 position, vec3 indirect) {
    return shade_under(surface, position, indirect, false);
}
