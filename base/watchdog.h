// Ends a process that has stopped making progress, where no parent watches it.
#pragma once

#include "base/arena.h"

typedef struct Watchdog Watchdog;

// Once it has been armed for `seconds`, it prints the message as an error and exits with EXIT_FAILED. It
// starts armed.
Watchdog *watchdog_start(Arena *arena, double seconds, const char *message);
// The time starts again.
void watchdog_arm(Watchdog *watchdog);
void watchdog_disarm(Watchdog *watchdog);
void watchdog_stop(Watchdog *watchdog);
