// One instance a decal; the index names a corner of its box.

layout(location = 0) in vec4 box_x;
layout(location = 1) in vec4 box_y;
layout(location = 2) in vec4 box_z;
layout(location = 3) in vec4 size;
layout(location = 4) in vec4 color;
layout(location = 5) in vec4 material;
layout(location = 6) in vec4 fade;
layout(location = 7) in vec4 color_map;
layout(location = 8) in vec4 normal_map;
layout(location = 9) in vec4 emissive;

layout(location = 0) flat out vec4 v_box_x;
layout(location = 1) flat out vec4 v_box_y;
layout(location = 2) flat out vec4 v_box_z;
layout(location = 3) flat out vec3 v_size;
layout(location = 4) flat out vec4 v_fade;
layout(location = 5) flat out vec3 v_emissive;
layout(location = 6) flat out uvec4 v_material;
layout(location = 7) flat out uvec4 v_maps;

// A box's fragment shader waits mostly for its varyings, so values from 0 to 1 go two to a word, in steps of 2^-15.
// That is exact for flags and for shares of a texture array, whose sides are powers of two.
uvec2 pack_fractions(vec4 fractions) {
    uvec4 steps = uvec4(fractions * 32768.0 + 0.5);
    return steps.xy | steps.zw << 16;
}

void main() {
    vec3 corner = vec3((ivec3(VERTEX_INDEX) >> ivec3(0, 1, 2)) & 1) - 0.5;
    // A mirrored box would turn inside out.
    if (dot(cross(box_x.xyz, box_y.xyz), box_z.xyz) < 0.0)
        corner.x = -corner.x;
    vec3 along = (corner - vec3(box_x.w, box_y.w, box_z.w)) * size.xyz * size.xyz;
    gl_Position = clip_from_relative(box_x.xyz * along.x + box_y.xyz * along.y + box_z.xyz * along.z);
    // Back faces past the far plane would be clipped, so such a box is drawn on that plane.
    if (!HAS(FEATURE_FRONT_FACES))
        gl_Position.z *= size.w;
    v_box_x = box_x;
    v_box_y = box_y;
    v_box_z = box_z;
    v_size = size.xyz;
    v_fade = fade;
    v_emissive = emissive.rgb;
    // The root keeps the precision of dark colours.
    v_material = uvec4(pack_fractions(sqrt(color)), pack_fractions(material));
    // Halves are cheaper to unpack, and hold any layer exactly.
    v_maps = uvec4(pack_fractions(vec4(color_map.xy, normal_map.xy)), packHalf2x16(color_map.zw), packHalf2x16(normal_map.zw));
}
