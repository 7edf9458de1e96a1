// For tests that make techniques ready, with no GPU.
#pragma once

#include "support/scenes.h"

#include "harness/render/draws/draw_list.h"

const Variant *variant_named(Fixture *f, const char *text);
// Each technique by itself, with each value of each option, and with every pair of those that is accepted.
Strings every_variant_name(Fixture *f);
// A floor of 8 m by 8 m, seen whole from above, under these decals (JSON objects, as in load_scene).
const Scene *floor_with_decals(Fixture *f, const char *decals);
// At 16x16, on the best platform.
const PipelineSet *pipeline_set_named(Fixture *f, const Scene *scene, const char *technique);
// 0 if the frame has none of that name.
AttachmentId attachment_named(const Frame *frame, const char *name);
View view_of(Fixture *f, const Scene *scene);
