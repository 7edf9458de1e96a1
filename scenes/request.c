#include "scenes/request.h"

void request_add_sweep_options(const SceneRequest *request, Text *command) {
    if (request->coverage > 0)
        text_add(command, " --coverage %.15g", request->coverage);
    if (request->triangles > 0)
        text_add(command, " --triangles %u", request->triangles);
    if (request->replaces_lights)
        text_add(command, " --lights %u", request->light_count);
}
