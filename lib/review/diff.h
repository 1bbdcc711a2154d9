// Lists the changes between two versions.
#ifndef TBKI_REVIEW_DIFF_H
#define TBKI_REVIEW_DIFF_H

#include "review/versions.h"

#include <tilebake/review.h>

// The versions are aligned, and own what `diff` is given.
bool tbki_diff(tbki_versions *versions, tbk_diff *diff);

#endif
