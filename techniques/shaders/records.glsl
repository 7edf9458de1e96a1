// What the CPU hands the shaders. Both C and GLSL include this file, so the two cannot drift apart.
// Points are relative to the eye, which keeps their precision far from the origin.

// Each is fixed when a pipeline is made, so that code for what is absent compiles away.
#define FEATURE_MASKED (1u << 0)
#define FEATURE_TWO_SIDED (1u << 1)
#define FEATURE_COLOR_MAPS (1u << 2)
#define FEATURE_NORMAL_MAPS (1u << 3)
#define FEATURE_MATERIAL_MAPS (1u << 4)
#define FEATURE_LIGHTMAPS (1u << 5)
#define FEATURE_PROBES (1u << 6)
#define FEATURE_POINT_LIGHTS (1u << 7)
#define FEATURE_DECAL_NORMALS (1u << 8)
#define FEATURE_DECAL_MATERIALS (1u << 9)
#define FEATURE_EMISSIVE (1u << 10)
#define FEATURE_STAIN (1u << 11)
#define FEATURE_DEPTH_FADE (1u << 12)
#define FEATURE_LAYERS (1u << 13)
#define FEATURE_STAINS_ONLY (1u << 14)
#define FEATURE_5_TAP (1u << 15)
#define FEATURE_9_TAP (1u << 16)
#define FEATURE_MIPS_FROM_NEIGHBOURS (1u << 17)
#define FEATURE_MIPS_FROM_PLANE (1u << 18)
#define FEATURE_FRONT_FACES (1u << 19)
#define FEATURE_SHOW_BASE (1u << 20)
#define FEATURE_SHOW_NORMAL (1u << 21)
#define FEATURE_SHOW_DEPTH (1u << 22)
#define FEATURE_SHOW_OVERDRAW (1u << 23)
#define FEATURE_EMISSIVE_MAPS (1u << 24)
#define FEATURE_SHOW (FEATURE_SHOW_BASE | FEATURE_SHOW_NORMAL | FEATURE_SHOW_DEPTH | FEATURE_SHOW_OVERDRAW)

// Vulkan takes the three groups as descriptor sets; GL has one range.
#define BINDING_STORAGE 0 // and the three after it
#define BINDING_FRAME 4
#define BINDING_DECAL_COLORS 5
#define BINDING_DECAL_NORMALS 6
#define BINDING_LIGHTMAP 7
#define BINDING_PROBES 8
#define BINDING_COLOR_MAP 9
#define BINDING_NORMAL_MAP 10
#define BINDING_MATERIAL_MAP 11
#define BINDING_EMISSIVE_MAP 12
#define BINDING_READS 13 // and the three after it

#define LIGHT_CAPACITY 64
#define CLUSTER_PIXELS 32
#define CLUSTER_SLICES 16

struct FrameData {
    vec4 clip_x, clip_y, clip_z, clip_w; // rows of clip_from_relative
    vec4 eye;
    // Columns: a homogeneous point from pixel x, pixel y, depth and 1.
    vec4 from_x, from_y, from_depth, from_one;
    vec4 right, down; // one pixel, at a distance of 1 in perspective
    vec4 forward;     // w: 1 in perspective, else 0
    vec4 to_eye;      // -forward if orthographic, else 0
    vec4 range;       // near, far, and the constant that depth is a difference from
    vec4 size;        // width, height, point lights, decals in view
    vec4 to_sun, sun_color, ambient;
    vec4 probe_scale, probe_offset, probe_counts;
    vec4 clusters;                   // columns; the scale and bias from log2(distance) to slice
    vec4 synthetic_load;             // share of the screen, iterations, zero
    vec4 lights[2 * LIGHT_CAPACITY]; // position and 1 / range^2, then colour
};

struct DecalData {
    vec4 box_x, box_y, box_z; // rows of decal_from_relative
    vec4 size;                // w: 0 if the box passes the far plane, else 1
    vec4 color;               // w: opacity
    vec4 material;            // w: 1 if it changes the material
    vec4 fade;                // the cosine where the weight is 0, its slope, the depth fade's slope, layers
    vec4 color_map;  // the share of its array layer that the texture fills, the layer, 1 if it changes base
    vec4 normal_map; // likewise; w: 1 if it changes the normal
    vec4 emissive;   // w: 1 for a stain
};

struct ObjectData {
    vec4 color;    // w: alpha cutoff
    vec4 material; // w: layers
    vec4 flags;    // 1 if lightmapped, 1 if normal-mapped, its index
};

// Written for each frame, for the objects in view that have a transform or emit.
struct InstanceData {
    vec4 color, material, flags; // as in ObjectData
    vec4 emissive;               // w: 1 if its map is read at the second uv
    vec4 axis_x, axis_y, axis_z; // columns of world_from_mesh; their w are its origin
};

struct MeshVertex {
    vec4 point;  // w: depth bias
    vec4 normal; // w: its decal's index
    vec4 plane;  // the triangle's own normal; w: depth bias relative to depth
    vec4 uvs;    // the receiver's texture and lightmap
    vec4 flags;  // 1 if lightmapped, alpha cutoff, alpha
};
