#include "shaders/object.glsl"

READER(0, BINDING_READ_0, 5) FLOAT_READER dbuffer_base;
READER(1, BINDING_READ_1, 6) FLOAT_READER dbuffer_normal;
READER(2, BINDING_READ_2, 7) FLOAT_READER dbuffer_material;

// Each target's alpha is the share of the receiver that survives.
Surface surface_with_decals() {
    Surface surface = object_surface();
    vec4 base = READ(dbuffer_base);
    surface.base = surface.base * base.a + base.rgb;
    if (HAS(FEATURE_DECAL_NORMALS)) {
        vec4 normal = READ(dbuffer_normal);
        surface.normal = settled_normal(surface.normal * normal.a + normal.xyz * 2.0 - 254.0 / 255.0, surface.normal);
    }
    if (HAS(FEATURE_DECAL_MATERIAL)) {
        vec4 material = READ(dbuffer_material);
        surface.material = min(surface.material * material.a + material.xyz, 1.0);
    }
    return surface;
}
