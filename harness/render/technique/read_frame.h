// The part of a technique's file that describes its frame. For technique_read.c alone.
#pragma once

#include "base/json.h"
#include "harness/render/technique/technique.h"

// An edit removes a key by setting it to null.
static inline Json member_unless_null(const Json *object, const char *key) {
    Json member = json_member(object, key);
    if (json_is_null(member.value))
        member.value = NULL;
    return member;
}

// Reads "attachments", "buffers", "defines" and "passes", and refuses what no API could draw. `folder` holds
// its shaders.
bool read_frame(Arena *arena, const Json *root, const char *folder, Technique *technique, Error *error);
