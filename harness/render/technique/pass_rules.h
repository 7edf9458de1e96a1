// What a pass of a technique must hold to, given those before it.
#pragma once

#include "base/json.h"
#include "harness/render/technique/technique.h"

// Checks the last pass that was read. `json` is that pass in its file, for the error.
bool last_pass_is_sound(const Technique *technique, const Json *json, Error *error);
