#include "harness/render/technique/options.h"

#include "base/text.h"

const OptionInfo option_info[OPTION_COUNT] = {
    [OPTION_ACTIONS] = {"actions", {"tuned", "naive"}},
    [OPTION_BATCH] = {"batch", {"instanced", "per-decal"}},
    [OPTION_BINNING] = {"binning", {"gpu", "cpu"}},
    [OPTION_BOUNDS] = {"bounds", {"box", "tight"}},
    [OPTION_CLIP] = {"clip", {"cached", "every-frame"}},
    [OPTION_ENCODING] = {"encoding", {"xyz", "oct"}},
    [OPTION_MIPS] = {"mips", {"implicit", "corrected"}},
    [OPTION_MSAA] = {"msaa", {"1", "4"}},
    [OPTION_NORMALS] = {"normals", {"ddx", "5-tap", "9-tap"}},
    [OPTION_PREPASS] = {"prepass", {"off", "on"}},
    [OPTION_READS] = {"reads", {"sampled", "on-tile"}},
    [OPTION_REJECT] = {"reject", {"depth", "stencil", "none"}},
    [OPTION_STAGE] = {"stage", {"before-lighting", "after-base"}},
    [OPTION_TARGETS] = {"targets", {"auto", "1", "2", "3"}},
};

Option option_find(const char *name) {
    Option option = 0;
    while (option < OPTION_COUNT && !string_equal(option_info[option].name, name))
        option++;
    return option;
}
