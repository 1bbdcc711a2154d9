// Single values as the text that XML and JSON both spell them with.
#ifndef TBKI_TILED_SCALAR_H
#define TBKI_TILED_SCALAR_H

#include "base/memory.h"
#include "base/number.h"
#include "map/schema.h"

enum { TBKI_SCALAR_SIZE = 8 * TBKI_NUMBER_SIZE }; // room for any value that is not text

// Reads a value that is neither text nor bulk data into `member`, which a failure leaves as it is.
bool tbki_scalar_parse(const tbki_field *field, tbki_type type, const char *text, void *member);

// The value as Tiled spells it: in `room`, or text that exists already.
const char *tbki_scalar_format(const tbki_field *field, tbki_type type, tbk_syntax syntax,
                               const void *member, char room[TBKI_SCALAR_SIZE]);

// "x,y x,y", as XML gives them; empty if the arena fails.
const char *tbki_format_points(tbki_arena *arena, tbk_points points);

// Whether JSON gives that text of a value without quotes.
bool tbki_scalar_is_bare(tbki_type type, const char *text);

// What a value of the type looks like, for messages.
const char *tbki_scalar_description(const tbki_field *field, tbki_type type,
                                    char room[TBKI_SCALAR_SIZE]);

// The index of a name in a list that ends with null, or -1.
int tbki_name_index(const char *const *names, const char *name);

static inline bool tbki_is_text(tbki_type type)
{
    return type == TBKI_TEXT || type == TBKI_VERSION || type == TBKI_PATH;
}

// "#rgb", "#rrggbb" or "#aarrggbb".
bool tbki_parse_color(const char *text, tbk_color *color);

#endif
