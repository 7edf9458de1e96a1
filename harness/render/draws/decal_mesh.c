#include "harness/render/draws/decal_mesh.h"

#include "harness/render/draws/clip.h"

#include <cglm/struct.h>

// A piece and its receiver each snap by up to one sub-pixel; the rest is margin.
#define BIAS_SUBPIXELS 2.5F
// Covers the rounding of depth in floats.
#define BIAS_RELATIVE 0x1p-20F

enum { MAX_MESH_VERTICES = 8000000 };

typedef struct Clipper {
    DrawListBuilder *builder;
    size_t pass;
    uint32_t visible_index;
    vec3s center; // the decal's, in world space
    MeshVertex *vertices;
    size_t vertex_count;
} Clipper;

// A receiver's triangle as the eye sees it.
typedef struct Face {
    const Object *object;
    const Material *material;
    vec3s corners[3];
    Vertex vertices[3];
    vec3s normal;
    float eye_side; // positive if the eye is in front; in perspective, its distance from the plane
} Face;

static Face face_make(const DrawListBuilder *builder, uint32_t triangle) {
    const Scene *scene = builder->pipeline_set->scene;
    const Camera *camera = &builder->view->camera;
    Face face = {&scene->objects[scene_object_of_triangle(scene, triangle)]};
    face.material = &scene->materials[face.object->material];
    object_triangle_corners(scene, face.object, triangle, face.corners);
    object_triangle_vertices(scene, face.object, triangle, face.vertices);
    const vec3s area = glms_vec3_cross(glms_vec3_sub(face.corners[1], face.corners[0]),
                                       glms_vec3_sub(face.corners[2], face.corners[0]));
    face.normal = glms_vec3_divs(area, fmaxf(glms_vec3_norm(area), FLT_MIN));
    face.eye_side = glms_vec3_dot(face.normal, camera->ortho_height == 0
                                                   ? glms_vec3_sub(camera->position, face.corners[0])
                                                   : glms_vec3_negate(camera->forward));
    return face;
}

// The fields that every vertex of the face's piece shares.
static MeshVertex face_constants(const Clipper *clipper, const Face *face) {
    const View *view = clipper->builder->view;
    const FrameData *frame = clipper->builder->frame;
    const bool perspective = view->camera.ortho_height == 0;
    const float tilt = fabsf(glms_vec3_dot(face->normal, vec3_at(frame->right))) +
                       fabsf(glms_vec3_dot(face->normal, vec3_at(frame->down)));
    const float depth_slope =
        tilt * frame->range[2] * (perspective ? view->camera.far : 1) / fabsf(face->eye_side);
    // Corners far from the eye carry their rounding to the whole plane.
    float extent = 0;
    for (int i = 0; i < 3; i++)
        extent = fmaxf(extent, glms_vec3_distance(face->corners[i], view->camera.position));
    MeshVertex vertex = {0};
    vertex.point[3] = depth_slope * BIAS_SUBPIXELS / (float)(1U << MIN(view->subpixel_bits, 8));
    vertex.normal[3] = (float)clipper->visible_index;
    record_set(vertex.plane, face->normal,
               BIAS_RELATIVE * (1 + extent * (perspective ? 1 / fabsf(face->eye_side) : frame->range[2])));
    vertex.flags[0] = face->object->lightmapped;
    vertex.flags[1] = face->material->alpha_cutoff;
    return vertex;
}

static MeshVertex vertex_at(const Face *face, vec3s eye, const double weights[3], MeshVertex vertex) {
    for (int k = 0; k < 3; k++)
        vertex.point[k] =
            (float)(face->corners[0].raw[k] * weights[0] + face->corners[1].raw[k] * weights[1] +
                    face->corners[2].raw[k] * weights[2] - eye.raw[k]);
    for (int corner = 0; corner < 3; corner++) {
        const Vertex *source = &face->vertices[corner];
        const float weight = (float)weights[corner];
        for (int k = 0; k < 3; k++)
            vertex.normal[k] += source->normal[k] * copysignf(weight, face->eye_side);
        for (int k = 0; k < 2; k++) {
            vertex.uvs[k] += source->uv[k] * weight;
            vertex.uvs[2 + k] += source->lightmap_uv[k] * weight;
        }
        vertex.flags[2] += (float)source->color[3] / 255 * weight;
    }
    return vertex;
}

static bool takes_decal(const Face *face, const Decal *decal) {
    if (!(face->object->layers & decal->layers) || face->eye_side == 0 ||
        (face->eye_side < 0 && !face->material->two_sided))
        return false;
    if (decal->angle_fade[1] >= 90)
        return true;
    for (int i = 0; i < 3; i++)
        if (glms_vec3_dot(vec3_at(face->vertices[i].normal), decal->axes[1]) * face->eye_side > 0)
            return true;
    return false;
}

// Pieces join the draw before them unless the blend state or a mask's texture changes.
static void draw_vertices(const Clipper *clipper, const Face *face, const Decal *decal, uint32_t count) {
    DrawListBuilder *builder = clipper->builder;
    const bool masked = face->material->alpha_cutoff > 0;
    const bool stain =
        decal->blend == DECAL_STAIN && pass_stains(&builder->pipeline_set->plan.frame.passes[clipper->pass]);
    const Draw draw = {(masked ? KEY_MASKED : 0U) | (stain ? KEY_STAIN : 0U),
                       masked ? builder->assets->set_of_material[face->object->material] : 0,
                       (uint32_t)clipper->vertex_count - count,
                       count,
                       0,
                       1};
    PassDraws *draws = &builder->draw_list->passes[clipper->pass];
    Draw *last = draws->count > 0 ? &draws->draws[draws->count - 1] : NULL;
    if (last && last->pipeline == builder->pipeline_set->pipeline_of[clipper->pass][draw.pipeline] &&
        last->texture_set == draw.texture_set) {
        last->count += count;
        draws->vertices += count;
    } else {
        builder_add_draw(builder, clipper->pass, draw);
    }
}

static void clip_triangle(void *context, uint32_t triangle) {
    Clipper *clipper = context;
    DrawListBuilder *builder = clipper->builder;
    const Decal *decal = builder->visible[clipper->visible_index].decal;
    const Face face = face_make(builder, triangle);
    if (!takes_decal(&face, decal) || clipper->vertex_count > MAX_MESH_VERTICES)
        return;
    Piece piece;
    clip_to_box(face.corners, decal, clipper->center, &piece);
    if (piece.count == 0)
        return;
    const MeshVertex constants = face_constants(clipper, &face);
    MeshVertex corners[MAX_PIECE_CORNERS];
    // From behind, the winding is reversed, so that every piece faces the eye.
    for (int i = 0; i < piece.count; i++)
        corners[i] = vertex_at(&face, builder->view->camera.position,
                               piece.weights[face.eye_side > 0 ? i : piece.count - 1 - i], constants);
    for (int i = 2; i < piece.count; i++) {
        ARENA_PUSH(builder->arena, clipper->vertices, clipper->vertex_count, corners[0]);
        ARENA_PUSH(builder->arena, clipper->vertices, clipper->vertex_count, corners[i - 1]);
        ARENA_PUSH(builder->arena, clipper->vertices, clipper->vertex_count, corners[i]);
    }
    draw_vertices(clipper, &face, decal, 3 * (uint32_t)(piece.count - 2));
}

bool decal_meshes_draw(DrawListBuilder *builder) {
    const Frame *frame = &builder->pipeline_set->plan.frame;
    Clipper clipper = {builder};
    for (clipper.pass = 0; clipper.pass < frame->pass_count; clipper.pass++) {
        const Pass *pass = &frame->passes[clipper.pass];
        for (uint32_t i = 0; i < builder->visible_count && pass_draws_meshes(pass); i++) {
            const Decal *decal = builder->visible[i].decal;
            if (!builder_pass_wants(builder, pass, decal))
                continue;
            const Bounds bounds = decal_bounds_at(decal, builder->view->seconds);
            clipper.visible_index = i;
            clipper.center = decal_position_at(decal, builder->view->seconds);
            bvh_visit_overlaps(builder->view->bvh, &bounds, clip_triangle, &clipper);
        }
    }
    builder->draw_list->buffers[BUFFER_MESH] =
        (Bytes){clipper.vertices, clipper.vertex_count * sizeof(MeshVertex)};
    return clipper.vertex_count <= MAX_MESH_VERTICES ||
           FAIL(builder->error, "its clipped decals are past the limit of %d vertices", MAX_MESH_VERTICES);
}
