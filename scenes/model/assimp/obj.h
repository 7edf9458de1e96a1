// Assimp's OBJ parser passes over lines that it does not expect, without a word. This respells them first.
#pragma once

#include "scenes/model/import.h"

// Also serves for a material library. Refuses a vertex that is not made of numbers, by its line.
bool obj_respell(Import *import, const Text *file, Text *plain, Error *error);
