// The worker's own side.
#pragma once

#include "harness/gpu/backend.h"

typedef const Backend *BackendFinder(BackendId id);

// Carries out its parent's job and exits, if this process was started as a worker.
void worker_serve(BackendFinder *find_backend);
