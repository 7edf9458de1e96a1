// For a pass that draws objects and applies a list of decals itself.
#include <decal.glsl>
#include <object.glsl>

// `decal_lists` holds where each list starts, one more start for the end, then the lists.
vec3 shade_with_list(uint list) {
    Surface surface = object_surface();
    vec3 own_normal = surface.normal;
    vec3 normal = object_normal();
    // Derivatives are undefined inside the loop, whose length differs between pixels.
    vec3 along_x = dFdx(v_position);
    vec3 along_y = dFdy(v_position);
    alpha_test();
    vec3 emission = vec3(0.0);
    uint end = decal_lists[list + 1u];
    for (uint i = decal_lists[list]; i < end; i++) {
        uint index = decal_lists[i];
        if (!is_in_box(decal_from_position(decals[index], v_position)))
            continue;
        Decal decal = decals[index];
        Projection at = project(decal, v_position, normal, along_x, along_y);
        if (at.weight <= 0.0 || !shares_layer(decal, object_layers()))
            continue;
        DecalSample texel = sample_decal(decal, at);
        // Where alpha has rounded to zero, a texel's colour has not.
        if (!(texel.alpha > 0.0))
            continue;
        apply_decal(texel, surface);
        if (HAS(FEATURE_EMISSIVE) && !HAS(FEATURE_SHOW))
            emission += texel.emission;
    }
    if (HAS(FEATURE_SHOW_OVERDRAW))
        emission = OVERDRAW_STEP * float(end - decal_lists[list]);
    surface.normal = normalize_or(surface.normal, own_normal);
    return shade_object(surface) + emission;
}
