#include <object.glsl>

// Each target's alpha is the share of the receiver that survives.
Surface surface_with_decals() {
    Surface surface = object_surface();
    vec4 base = read_dbuffer_a();
    surface.base_color = surface.base_color * base.a + base.rgb;
    if (HAS_DECAL_NORMALS) {
        vec4 normal = read_dbuffer_b();
        surface.normal = normalize_or(surface.normal * normal.a + normal.xyz * 2.0 - 254.0 / 255.0, surface.normal);
    }
    if (HAS_DECAL_MATERIALS) {
        vec4 material = read_dbuffer_c();
        surface.material = min(surface.material * material.a + material.xyz, 1.0);
    }
    return surface;
}
