// A material shader that applies a list of decals itself.
#include "shaders/object.glsl"
#include "shaders/decal.glsl"
#include "shaders/decal_buffer.glsl"

// Where each list starts, one more start for the end, then the lists.
layout(std430, BINDING(0, BINDING_LISTS)) readonly buffer ListBlock {
    uint lists[];
};

layout(location = 0) out vec4 out_color;

void apply_mark(DecalData decal, Mark mark, inout Surface surface) {
    vec4 color = mark_color(decal, mark);
    if (HAS(FEATURE_FAULT_BLEND))
        color.rgb *= color.a;
    bool stain = HAS(FEATURE_STAIN) && decal.emissive.w != 0.0;
    surface.base = surface.base * (1.0 - color.a) + (stain ? surface.base * color.rgb : color.rgb);
    if (HAS(FEATURE_DECAL_NORMALS))
        surface.normal = mix(surface.normal, mark.normal, mark.alpha * decal.normal_map.w);
    if (HAS(FEATURE_DECAL_MATERIAL))
        surface.material = mix(surface.material, decal.material.xyz, mark.alpha * decal.material.w);
}

void shade_with_list(uint list) {
    Surface surface = object_surface();
    vec3 own_normal = surface.normal;
    vec3 smooth_normal = object_smooth_normal();
    // Derivatives are undefined inside the loop, whose length differs between pixels.
    vec3 along_x = dFdx(v_point);
    vec3 along_y = dFdy(v_point);
    discard_holes();
    vec3 emission = vec3(0.0);
    uint end = lists[list + 1u];
    for (uint i = lists[list]; i < end; i++) {
        uint index = lists[i];
        vec3 p = decal_from_relative(decals[index], v_point);
        if (!is_in_box(p))
            continue;
        DecalData decal = decals[index];
        float weight = decal_weight(decal, p, smooth_normal);
        if (weight <= 0.0 || (HAS(FEATURE_LAYERS) && !shares_layer(decal, v_material.w)))
            continue;
        Mark mark = decal_mark(decal, p, weight, smooth_normal, vec4(uv_step(decal, along_x), uv_step(decal, along_y)), false);
        apply_mark(decal, mark, surface);
        if (HAS(FEATURE_EMISSIVE) && !HAS(FEATURE_SHOW))
            emission += decal.emissive.rgb * mark.texel;
    }
    if (HAS(FEATURE_SHOW_OVERDRAW))
        emission = OVERDRAW_STEP * float(end - lists[list]);
    surface.normal = settled_normal(surface.normal, own_normal);
    out_color = object_lit(surface) + vec4(emission, 0.0);
}
