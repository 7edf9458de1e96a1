// Fits a render pass's attachments into a GPU's on-chip storage.
#pragma once

#include "harness/tiler/bandwidth.h"

TileFit tile_fit(const Frame *frame, const RenderPass *render_pass, const Tiler *tiler);
