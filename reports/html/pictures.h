// A run's pictures as data URLs, within a budget that keeps the page small.
#pragma once

#include "reports/html/model.h"

enum { PICTURE_ACTUAL, PICTURE_REFERENCE, PICTURE_DIFFERENCE, EVIDENCE_COUNT };
extern const char *const evidence_names[EVIDENCE_COUNT];

// The small pictures that every case has: its own, `ideal`'s, and the FLIP map between the two.
enum { THUMBNAIL_ACTUAL, THUMBNAIL_IDEAL, THUMBNAIL_FLIP, THUMBNAIL_COUNT };
extern const char *const thumbnail_names[THUMBNAIL_COUNT];

typedef struct Pictures {
    size_t
        thumbnails[THUMBNAIL_COUNT]; // places among the distinct ones, from 1; 0 if there is none, or no room
    const char *evidence[EVIDENCE_COUNT]; // for failures only; null if there is none, or no room
    const char *crop;                     // says which part the evidence shows, if not the whole
} Pictures;

typedef struct PagePictures {
    Pictures *of_entries; // by id
    Strings thumbnails;   // each distinct one, once
} PagePictures;

PagePictures pictures_load(const Report *report);
// The file of one of the entry's images, or null if run.json names none inside the run's folder.
const char *picture_path(Arena *arena, const Entry *entry, const char *name);
