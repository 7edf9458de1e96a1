#pragma once

#include <stdint.h>
#include <xxhash.h>

// Stored baselines hold what this gives for a scene's files, as their `workload`.
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length) {
    return XXH64(bytes, length, hash);
}
