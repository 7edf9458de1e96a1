// What a pass must do for a scene, by the reference's count of it and whatever the shader does.
#pragma once

#include "harness/reference/picture.h"
#include "harness/render/pipelines/pipeline_set.h"
#include "harness/tiler/bandwidth.h"

// For the tile model's geometry and texture traffic.
PassWork pass_work(const PipelineSet *pipeline_set, size_t pass, PassGeometry geometry,
                   const WorkCounts *counts);
