#include "harness/render/technique/technique.h"

// One line a technique: the name of its description, in its family's folder.
#define TECHNIQUES(X)             \
    X(technique_dbuffer_forward)  \
    X(technique_dbuffer_deferred) \
    X(technique_deferred)         \
    X(technique_forward)          \
    X(technique_mobile)           \
    X(technique_mobile_deferred)  \
    X(technique_mobile_lightmap)  \
    X(technique_mobile_dbuffer)   \
    X(technique_mobile_probe)     \
    X(technique_clustered)        \
    X(technique_per_object)       \
    X(technique_mesh)             \
    X(technique_none_forward)     \
    X(technique_none_deferred)    \
    X(technique_none_mobile)      \
    X(technique_none_mobile_deferred)

#define DECLARE(description) extern const Technique description;
TECHNIQUES(DECLARE)

#define ADDRESS(description) &(description),
const Technique *const all_techniques[] = {TECHNIQUES(ADDRESS) NULL};
