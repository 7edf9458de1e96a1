// Files and paths. Errors name the path and the system's reason.
#pragma once

#include "base/text.h"

// Appends the file to `contents`; refuses one of more than `limit` bytes.
bool file_read(const char *path, size_t limit, Text *contents, Error *error);

// Whole or not at all: a failure leaves an earlier file of that name as it was.
bool file_write(const char *path, const void *bytes, size_t length, Error *error);

// Makes the copy's folder if need be.
bool file_copy(const char *from, const char *to, Error *error);

bool file_exists(const char *path);
bool file_is_folder(const char *path);
// Removes a file, if there is one.
void file_remove(const char *path);
// Makes the folder and its parents.
bool folder_create(const char *path, Error *error);
// Makes a folder that no other process has made: `stem`, or else `stem-2` and so on.
bool folder_create_new(Arena *arena, const char *stem, const char **path, Error *error);
// Removes a folder, if it is empty.
void folder_remove(const char *path);
// Appends the names in a folder, sorted; a missing folder has none.
void folder_list(Arena *arena, const char *path, Strings *names);

// Keeps other processes from locking a folder, until it is unlocked or this one ends in any way.
typedef struct FolderLock {
    const char *path; // of a file in the folder
    int file;
} FolderLock;

bool folder_lock(Arena *arena, const char *folder, FolderLock *lock, Error *error);
void folder_unlock(const FolderLock *lock);

// An absolute `name` is returned as it is.
const char *path_join(Arena *arena, const char *folder, const char *name);
const char *path_folder(Arena *arena, const char *path);
// What follows its last separator.
const char *path_name(const char *path);
// Of the "/" or, on Windows, the "C:\" that it starts with; 0 for a relative path.
size_t path_root_length(const char *path);
// The file's name without its folder and its last extension.
const char *path_stem(Arena *arena, const char *path);
// The way to a file from a folder, if both folders exist; otherwise `path` as it is.
const char *path_relative(Arena *arena, const char *folder, const char *path);
