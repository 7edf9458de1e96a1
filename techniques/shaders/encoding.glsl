// How a G-buffer holds a normal: as it is, or octahedrally (Meyer et al., "On Floating-Point Normal Vectors", 2010).
vec2 fold_octahedron(vec2 v) {
    return (1.0 - abs(v.yx)) * mix(vec2(-1.0), vec2(1.0), greaterThanEqual(v, vec2(0.0)));
}

vec3 encode_normal(vec3 normal) {
#ifdef OCTAHEDRAL_NORMALS
    normal /= max(dot(abs(normal), vec3(1.0)), 1e-9);
    if (normal.z < 0.0)
        normal.xy = fold_octahedron(normal.xy);
#endif
    return normal * 0.5 + 0.5;
}

// Not normalised.
vec3 decode_normal(vec3 stored) {
    vec3 normal = stored * 2.0 - 1.0;
#ifdef OCTAHEDRAL_NORMALS
    normal.z = 1.0 - abs(normal.x) - abs(normal.y);
    if (normal.z < 0.0)
        normal.xy = fold_octahedron(normal.xy);
#endif
    return normal;
}
