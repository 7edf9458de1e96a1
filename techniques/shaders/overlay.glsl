// A decal that is lit by itself and blended over scene colour.
layout(location = 0) out vec4 out_color;

Surface own_surface(DecalData data, Mark mark) {
    return Surface(data.color.rgb * mark.texel / max(mark.alpha, 1e-20), normalize(mark.normal), data.material.xyz);
}

void write_overlay(DecalData data, Mark mark, vec3 color) {
    out_color = HAS(FEATURE_STAIN) ? mark_color(data, mark) : vec4(color, 1.0) * mark.alpha;
}

void write_emission(DecalData data, Mark mark) {
    if (HAS(FEATURE_SHOW))
        out_color = vec4(HAS(FEATURE_SHOW_OVERDRAW) ? OVERDRAW_STEP : vec3(0.0), 0.0);
    else
        out_color = vec4(data.emissive.rgb * mark.texel, 0.0);
}
