// What the CPU hands the shaders of each decal. Both C and GLSL include this file.

// The low half of DecalRecord.weight.w. Its low byte is the decal's layers.
#define DECAL_CHANGES_COLOR (1u << 8)
#define DECAL_CHANGES_NORMAL (1u << 9)
#define DECAL_CHANGES_MATERIAL (1u << 10)
#define DECAL_STAINS (1u << 11)
#define DECAL_EMITS (1u << 12)

// A fraction is 16 bits, in steps of 2^-15. That is exact for shares of a texture array, whose sides are powers of two.
#define FRACTION_ONE 32768

// A map is found by an extent and a place. If each texture has a layer, they are the fractions u, v of it that the texture
// fills, and the layer as a half. In an atlas, they are the texture's width, height, and its first directory entry over
// ATLAS_ENTRY_STEP.
#define ATLAS_NEAREST (1u << 15) // added to the width
#define ATLAS_ENTRY_STEP 16

// A shader waits mostly for this record, so it is packed, and ordered as it is needed: a pixel outside the box reads
// three rows, and one inside it seldom reads the last two. A pair "a, b" shares a word, with a in its low half.
struct DecalRecord {
    vec4 box_x, box_y, box_z; // rows of decal_from_relative
    uvec4 weight;   // the angle fade's scale and bias, and opacity, as floats; flags, the colour map's place
    uvec4 look;     // red, green and blue, specular as halves; metallic, roughness as fractions; normal, material map's place
    vec4 size;      // w: the depth fade's slope, or 0
    uvec4 shares;   // the extents of the colour, normal and material maps; its parent's number, or 0
    vec4 emissive;
};


// Nothing here depends on the camera, so a mesh is made once.
struct MeshVertex {
    vec4 position;  // in world space; w: how far the receiver's triangle reaches from here
    vec4 remainder; // what rounding took from the position; w: the index of its decal's record
    vec4 normal;    // w: the receiver's alpha
    vec4 plane;     // the triangle's own normal; w: its alpha cutoff, plus 2 if it is lightmapped
    vec4 uvs;       // the receiver's texture and lightmap
};

// An entry of a list is a decal's index, then the last and the first depth slice that it reaches. A list's header is
// its start, its end and, in the form of an entry, the slices that all its decals reach.
#define LIST_HEADER_WORDS 3U
