#pragma once

#include "scenes/model/model.h"

// Reads the file `model->path`. Whatever is left out is named in a warning.
bool model_read(const Assets *assets, Model *model, Error *error);
