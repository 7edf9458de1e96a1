#include "harness/render/draws/view.h"

#include "harness/render/draws/lights.h"

#include <cglm/struct.h>

// A decal mesh and its receiver each snap by up to one sub-pixel; the rest is margin.
#define MESH_BIAS_SUBPIXELS 2.5F

static void fill_projection(const PipelineSet *pipeline_set, const Camera *camera, FrameData *frame) {
    const bool perspective = camera->ortho_height == 0;
    const float width = (float)pipeline_set->drawn_width;
    const float height = (float)pipeline_set->drawn_height;
    const float pixel = (float)((perspective ? 2 * tan(camera->fov_y * GLM_PI / 360) : camera->ortho_height) /
                                pipeline_set->request.height);
    const float center_x = (float)pipeline_set->request.width / 2;
    const float center_y = (float)pipeline_set->request.height / 2;
    // y is negated here, once, and never by an API.
    const vec3s down = glms_vec3_negate(camera->up);
    const vec3s zero = glms_vec3_zero();
    const vec3s w_row = perspective ? camera->forward : zero;
    const float w_constant = perspective ? 0 : 1;
    const float shift_x = 2 * center_x / width - 1;
    const float shift_y = 2 * center_y / height - 1;
    const float span = camera->far - camera->near;
    const float depth_scale = (perspective ? camera->near : 1) / span;
    record_set(frame->clip_x,
               glms_vec3_muladds(w_row, shift_x, glms_vec3_scale(camera->right, 2 / (pixel * width))),
               shift_x * w_constant);
    record_set(frame->clip_y, glms_vec3_muladds(w_row, shift_y, glms_vec3_scale(down, 2 / (pixel * height))),
               shift_y * w_constant);
    record_set(frame->clip_z, glms_vec3_scale(camera->forward, -depth_scale), camera->far * depth_scale);
    record_set(frame->clip_w, w_row, w_constant);

    const vec3s step_x = glms_vec3_scale(camera->right, pixel);
    const vec3s step_y = glms_vec3_scale(down, pixel);
    const vec3s corner = glms_vec3_muladds(step_x, -center_x, glms_vec3_scale(step_y, -center_y));
    record_set(frame->from_x, step_x, 0);
    record_set(frame->from_y, step_y, 0);
    record_set(frame->from_depth, perspective ? zero : glms_vec3_scale(camera->forward, -span),
               perspective ? span / (camera->near * camera->far) : 0);
    record_set(frame->from_one, glms_vec3_muladds(camera->forward, perspective ? 1 : camera->far, corner),
               perspective ? 1 / camera->far : 1);

    record_set(frame->eye, camera->position, 0);
    record_set(frame->right, step_x, center_x);
    record_set(frame->down, step_y, center_y);
    record_set(frame->forward, camera->forward, perspective);
    record_set(frame->to_eye, perspective ? zero : glms_vec3_negate(camera->forward), 0);
    record_set(frame->range, vec3_of(camera->near, camera->far, depth_scale), 0);
    record_set(frame->size, vec3_of(width, height, (float)pipeline_set->scene->light_count), 0);
}

// Up to half the screen is covered; past that, each pixel loops longer. The area makes fine steps possible.
static void fill_synthetic_load(double synthetic_load, FrameData *frame) {
    const double iterations = fmax(ceil(2 * synthetic_load), 8);
    frame->synthetic_load[0] = (float)(synthetic_load / iterations);
    frame->synthetic_load[1] = (float)iterations;
}

void view_fill_frame(const PipelineSet *pipeline_set, const View *view, FrameData *frame) {
    fill_projection(pipeline_set, &view->camera, frame);
    frame->range[3] = MESH_BIAS_SUBPIXELS / (float)(1U << MIN(view->subpixel_bits, 8));
    lights_fill_frame(pipeline_set->scene, view->camera.position, frame);
    fill_synthetic_load(view->synthetic_load, frame);
}

Frustum frustum_make(const FrameData *frame, float share_x, float share_y) {
    // Each plane is a row of the projection, times a sign, plus some of w's row.
    const struct {
        const float *row;
        float sign, w;
    } planes[6] = {{frame->clip_x, 1, 1}, {frame->clip_x, -1, 2 * share_x - 1},
                   {frame->clip_y, 1, 1}, {frame->clip_y, -1, 2 * share_y - 1},
                   {frame->clip_z, 1, 0}, {frame->clip_z, -1, 1}};
    Frustum frustum;
    for (int i = 0; i < 6; i++) {
        frustum.normals[i] = glms_vec3_muladds(vec3_at(frame->clip_w), planes[i].w,
                                               glms_vec3_scale(vec3_at(planes[i].row), planes[i].sign));
        frustum.offsets[i] = planes[i].row[3] * planes[i].sign + frame->clip_w[3] * planes[i].w;
    }
    return frustum;
}

float box_reach(const vec3s half_axes[3], vec3s direction) {
    return fabsf(glms_vec3_dot(half_axes[0], direction)) + fabsf(glms_vec3_dot(half_axes[1], direction)) +
           fabsf(glms_vec3_dot(half_axes[2], direction));
}

bool frustum_may_see(const Frustum *frustum, vec3s center, const vec3s half_axes[3]) {
    for (int i = 0; i < 6; i++) {
        const float distance = glms_vec3_dot(frustum->normals[i], center) + frustum->offsets[i];
        if (distance < 0 && distance + box_reach(half_axes, frustum->normals[i]) < 0)
            return false;
    }
    return true;
}
