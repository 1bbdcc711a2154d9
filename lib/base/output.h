// What the library alone does with a set of outputs.
#ifndef TBKI_BASE_OUTPUT_H
#define TBKI_BASE_OUTPUT_H

#include <tilebake/output.h>

// Calls `visit` for each file that was added and not yet committed, with the path that it will have
// and the `place` where its bytes can be read until then.
void tbki_outputs_each_waiting(tbk_outputs *outputs,
                               void (*visit)(void *user, const char *path, const char *place),
                               void *user);

#endif
