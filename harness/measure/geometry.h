// Counts what a draw list submits, for the tile model.
#pragma once

#include "harness/render/draws/draw_list.h"
#include "harness/tiler/draw_traffic.h"

// Reads every index that the pass draws, so keep it out of anything timed.
PassGeometry pass_geometry(const Assets *assets, const PipelineSet *pipeline_set, const DrawList *draw_list,
                           size_t pass);
