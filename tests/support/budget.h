// An allocator that refuses one request, and counts the blocks that it has out.
#ifndef TESTS_BUDGET_H
#define TESTS_BUDGET_H

#include <tilebake/options.h>

typedef struct budget {
    size_t failing; // the number of the one allocation that fails, from 0
    size_t count, live;
} budget;

tbk_allocator budget_allocator(budget *state);

#endif
