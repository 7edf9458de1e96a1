#include "harness/viewer/views.h"

#include "harness/render/assets/records.h"

#include <stdio.h>

enum { SHOWN_VIEWS = 5, MAX_VIEWS = SHOWN_VIEWS + 2 * TECHNIQUE_ATTACHMENTS };

static bool keeps_alpha(const Frame *frame, AttachmentId id) {
    for (size_t i = 0; i < frame->pass_count; i++) {
        const Target *target = pass_target(&frame->passes[i], id);
        if (target && target->blend == BLEND_DBUFFER)
            return true;
    }
    return false;
}

// Returns the new count. Integers and layers are no picture.
static int add_attachments(const Frame *frame, ViewMode *views, int count) {
    for (AttachmentId id = FIRST_OWN_ATTACHMENT; id < (AttachmentId)RESOLVED; id++) {
        const Attachment *attachment = &frame->attachments[id];
        if (!attachment->name || attachment->format == FORMAT_RG16UI ||
            string_equal(attachment->name, "layers"))
            continue;
        for (int alpha = 0; alpha <= keeps_alpha(frame, id); alpha++, count++) {
            views[count].inspection = (Inspection){id, alpha};
            snprintf(views[count].name, sizeof views[count].name, "%s%s", attachment->name,
                     alpha ? " alpha" : "");
        }
    }
    return count;
}

ViewMode view_mode_step(const char *name, const Frame *frame, int step) {
    ViewMode views[MAX_VIEWS] = {{"color"},
                                 {"base", FEATURE_SHOW_BASE},
                                 {"normal", FEATURE_SHOW_NORMAL},
                                 {"depth", FEATURE_SHOW_DEPTH},
                                 {"overdraw", FEATURE_SHOW_OVERDRAW}};
    const int count = add_attachments(frame, views, SHOWN_VIEWS);
    for (int i = 0; i < count; i++)
        if (string_equal(views[i].name, name))
            return views[(i + count + step) % count];
    return views[0];
}
