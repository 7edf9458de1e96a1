#pragma once

#include "harness/render/plan/plan.h"

// Appends the plan for people to read: attachments, then each render pass with its loads, stores and
// subpasses.
void plan_describe(const Plan *plan, Text *text);
