#pragma once

// If this process was started as a child in one of the harness's roles, does that work and exits. A program
// that lists devices or draws on them must call it first thing in `main`.
void roles_serve(void);
