// Tells GPUs apart more finely than device_id, which leaves out what drivers put in brackets:
// "Intel(R) Graphics (ADL GT2)" and "Intel(R) Graphics (DG2)" share one.
#pragma once

#include "reports/row.h"

// Whether nothing that both rows say of their GPUs differs: device_id, the chip's name and pci_id.
bool rows_share_gpu(const Row *a, const Row *b);
// The device_id, followed in brackets by the chip and the PCI id where they are known.
const char *row_gpu_description(Arena *arena, const Row *row);

// Sets each row's `gpu`. Rows that are compared, merged or shown together must be named in one call.
void rows_name_gpus(Arena *arena, const Rows *runs, size_t run_count);
