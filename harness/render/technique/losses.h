#pragma once

#include "harness/render/technique/technique_plan.h"

// Adds to `note` each loss of the technique that this scene meets, and how the platform changes its plan.
void variant_note_losses(const Variant *variant, const Scene *scene, Platform platform, Text *note);
