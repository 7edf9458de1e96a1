// Makes a program's picture show what one of its DBuffer or G-buffer attachments holds.
#pragma once

#include "harness/render/pipelines/pipeline_set.h"

typedef struct Inspection {
    AttachmentId attachment;
    bool alpha; // as grey, in place of the colour
} Inspection;

// Appends a full-screen pass. The attachment is cleared and stored even if the technique would do neither, so
// the program no longer costs what the technique does.
bool pipeline_set_inspect(Arena *arena, PipelineSet *pipeline_set, Inspection inspection, Error *error);
