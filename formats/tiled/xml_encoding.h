// expat knows four encodings, and the code around it reads the text too. So all of it gets UTF-8.
#ifndef TBKI_TILED_XML_ENCODING_H
#define TBKI_TILED_XML_ENCODING_H

#include "base/lines.h"
#include "base/memory.h"

// If the text of `lines` is in another encoding, replaces it with a copy in `arena`.
bool tbki_xml_to_utf8(tbki_lines *lines, tbki_arena *arena, tbk_error *error);

#endif
