// Leaves the receiver's layers for boxes to read.
layout(location = 4) out vec4 out_layers;

void write_layers() {
    if (HAS(FEATURE_LAYERS))
        out_layers = vec4(v_material.w / 255.0);
}
