// Adds direct light to what the G-buffer pass left in scene colour.
#include "shaders/common.glsl"
#include "shaders/attachments.glsl"
#include "shaders/depth_buffer.glsl"
#include "shaders/lighting.glsl"
#include "shaders/encoding.glsl"

READER(1, BINDING_READ_1, 1) FLOAT_READER gbuffer_material;
READER(2, BINDING_READ_2, 2) FLOAT_READER gbuffer_base;
READER(3, BINDING_READ_3, 3) FLOAT_READER gbuffer_normal;

layout(location = 0) out vec4 out_color;

void main() {
    float depth = OWN_DEPTH;
    vec3 point = point_from_depth(SAMPLE_POSITION, depth);
    vec3 normal = decode_normal(READ(gbuffer_normal).xyz);
    if (HAS(FEATURE_DECAL_NORMALS)) {
        // The receiver's own normal is gone by now, so the depth buffer stands in for it.
        vec3 rebuilt = cross(dFdy(point), dFdx(point));
        normal = has_cancelled(normal) ? rebuilt : normal;
    }
    if (depth == 0.0)
        discard;
    Surface surface = Surface(READ(gbuffer_base).rgb, normalize(normal), READ(gbuffer_material).xyz);
    out_color = vec4(lit(surface, point, HAS_BAKED_LIGHT ? vec3(0.0) : frame.ambient.rgb, true), 0.0);
}
