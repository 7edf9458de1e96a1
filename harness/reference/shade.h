#pragma once

#include "harness/reference/context.h"

// The linear scene colour that the model must give at its sample. Fills in context->trace.
LANEWISE V3 shade(ShadingContext *context);
