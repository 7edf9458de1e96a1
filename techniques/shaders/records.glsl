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
#define FEATURE_DECAL_TEXTURES (1u << 25)
#define FEATURE_MIXED_MAP_SIZES (1u << 26)
#define FEATURE_STENCIL_MARK (1u << 27)
#define FEATURE_DECAL_ATLAS (1u << 28)
#define FEATURE_DECAL_MATERIAL_MAPS (1u << 29)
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
#define BINDING_JOINTS 17 // in a fourth group

#define JOINT_CAPACITY 256
#define LIGHT_CAPACITY 64
#define LIGHT_CELLS 32U // along each axis
#define LIGHT_MASKS 96  // three times that
#define BINNING_HEADER_WORDS 2U

struct FrameData {
    vec4 clip_x, clip_y, clip_z, clip_w; // rows of clip_from_relative
    vec4 eye;
    // Columns: a homogeneous point from pixel x, pixel y, depth and 1.
    vec4 from_x, from_y, from_depth, from_one;
    vec4 right, down; // one pixel, at a distance of 1 in perspective; w: the picture's centre, in pixels
    vec4 forward;     // w: 1 in perspective, else 0
    vec4 to_eye;      // -forward if orthographic, else 0
    vec4 range;       // near, far, the constant that depth is a difference from, a decal mesh's bias in pixels
    vec4 size;        // width, height, point lights, decals in view
    vec4 to_sun, sun_color, ambient;
    vec4 probe_scale, probe_offset, probe_counts;
    vec4 decal_maps; // unless decal maps are of mixed sizes: their width, height and its log2
    uvec4 tiles; // columns, rows, log2 of a tile's side, and where the headers of the GPU's lists are, or 0
    uvec4 entries; // of lists: a slice's bits, twice that, and the masks of the first and of the last slice
    vec4 decal_slices, light_slices; // for depth_slice
    vec4 synthetic_load;             // share of the screen, iterations, zero
    vec4 lights[2 * LIGHT_CAPACITY]; // position and 1 / range^2, then colour
    uvec4 light_masks[LIGHT_MASKS]; // xy: a bit for each light that reaches a column, then a row, then a slice
};


struct ObjectData {
    vec4 color;    // w: alpha cutoff
    vec4 material; // w: layers, plus 256 times its number as a parent
    vec4 flags;    // 1 if lightmapped, 1 if normal-mapped, its index, its opacity: negative unless its alpha counts too
};

// Written for each frame, for the objects in view that have a transform or emit.
struct InstanceData {
    vec4 color, material, flags; // as in ObjectData
    vec4 emissive;               // w: 1 if its map is read at the second uv
    vec4 axis_x, axis_y, axis_z; // columns of world_from_mesh; their w are its origin
};

