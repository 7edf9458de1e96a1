#include "scenes/generated/models.h"

#include "scenes/generated/kit.h"
#include "scenes/paths.h"

#include <string.h>

static void build_white_car(Kit *kit) {
    build_car(kit, 0xDDE2E4);
}

bool generated_model(const Assets *assets, Model *model, Error *error) {
    static const char *const names[] = {"street", "canyon", "yard", "car", "figure", "shop-window"};
    static void (*const builders[])(Kit *) = {build_street,    build_canyon, build_yard,
                                              build_white_car, build_figure, build_shop_window};
    size_t index = 0;
    if (!name_find("built-in model", model->path + strlen(BUILTIN_PREFIX), names, COUNT_OF(names), &index,
                   error))
        return false;
    Kit kit = kit_start(assets, model, error);
    builders[index](&kit);
    kit_finish_object(&kit);
    return !kit.failed;
}
