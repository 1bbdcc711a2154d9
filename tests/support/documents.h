// Documents to and from text, for tests.
#ifndef TESTS_DOCUMENTS_H
#define TESTS_DOCUMENTS_H

#include "support/support.h"

// A finite map of 2 by 2 cells around `content`.
#define XML_MAP(content)                                                                           \
    "<map orientation=\"orthogonal\" width=\"2\" height=\"2\" tilewidth=\"8\" "                    \
    "tileheight=\"8\">" content "</map>"
#define JSON_MAP(members)                                                                          \
    "{\"type\":\"map\",\"width\":2,\"height\":2,\"tilewidth\":8,\"tileheight\":8," members "}"

// Reads text as if it were a file in the scratch folder. `warnings` may be null.
tbk_document *parse_text(const char *text, warning_log *warnings);

// The error that reading the text gives, as "line:column: message".
const char *parse_error(const char *text);

// The document, minified unless `indented`. It lasts until the program ends.
const char *written(const tbk_document *document, tbk_syntax syntax, bool indented);

// Minified text after reading it and writing it in a syntax.
const char *converted(const char *text, tbk_syntax syntax);

#endif
