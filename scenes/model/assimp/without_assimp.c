#include "scenes/model/assimp/read.h"

bool assimp_read(Import *import, const Text *file) {
    (void)file;
    return FAIL(import->error, "%s: this decalbench was built without OBJ and FBX (DECALBENCH_MODELS is off)",
                import->model->path);
}
