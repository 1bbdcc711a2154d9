// What decoration files share with level descriptions, and how they are told from other data.
#ifndef TBKI_WESTWOOD_DEC_H
#define TBKI_WESTWOOD_DEC_H

#include "base/cursor.h"

#include <tilebake/westwood.h>

// Reads a rectangle whose x and width count 8 pixels each.
tbk_rect tbki_read_shape(tbki_cursor *in);

// Whether the two counts account for every byte. Other files are named .DAT too.
bool tbki_looks_like_decorations(tbk_bytes bytes);

#endif
