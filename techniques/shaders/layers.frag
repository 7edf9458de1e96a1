// The prepass of opaque objects, when boxes need their layers.
layout(location = 0) flat in float v_layers;

void main() {
#ifdef PARENTS
    out_layers = encode_layers(v_layers);
#else
    out_layers = vec4(v_layers);
#endif
}
