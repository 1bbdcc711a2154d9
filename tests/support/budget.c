#include "support/budget.h"

#include <stdlib.h>

static void *resize(void *user, void *block, size_t size)
{
    budget *state = user;
    if (size == 0) {
        state->live--;
        free(block);
        return NULL;
    }
    if (state->count++ == state->failing) {
        return NULL;
    }
    state->live += block == NULL;
    return realloc(block, size);
}

tbk_allocator budget_allocator(budget *state)
{
    return (tbk_allocator){resize, state};
}
