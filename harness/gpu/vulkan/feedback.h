// What a driver can say of the pipelines and render passes that it builds.
#pragma once

#include "harness/gpu/vulkan/internal.h"

// Adds to `note` if the driver, asked through VK_EXT_subpass_merge_feedback, does not keep the subpasses on
// tile.
bool vulkan_note_unmerged_subpasses(const Vulkan *vulkan, const char *name,
                                    const VkRenderPassCreateInfo *info, Text *note, Error *error);
// Whether its pipelines are made so that vulkan_feedback can read their statistics.
bool vulkan_captures_statistics(const VulkanCase *prepared);
void vulkan_feedback(Arena *arena, const GpuCase *gpu_case, DriverFeedback *feedback);
