#include "shaders/encoding.glsl"

layout(location = 0) out vec4 out_light;
layout(location = 1) out vec4 out_material;
layout(location = 2) out vec4 out_base;
layout(location = 3) out vec4 out_normal;
