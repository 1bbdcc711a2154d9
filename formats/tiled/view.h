// Which fields of an element a writer shows, in which order, and spelled how.
#ifndef TBKI_TILED_VIEW_H
#define TBKI_TILED_VIEW_H

#include "base/path.h"
#include "base/table.h"
#include "base/writer.h"
#include "map/document.h"
#include "map/lookup.h"
#include "tiled/scalar.h"

#include <tilebake/files.h>

// One run of either writer.
typedef struct tbki_saver {
    const tbk_document *document;
    const tbk_options *options;
    tbk_syntax syntax;
    bool minify, omit_hints;
    tbki_style style;
    tbki_arena scratch;
    tbki_rebase rebase;
    tbki_table payloads;        // the address of compressed cells, to their tbk_bytes
    tbki_table needed_tilesets; // the addresses of the implied references that have come into use
    tbki_lookup lookup;
    tbki_writer out;

    // Neighbours of one kind nearly always show the same fields.
    struct tbki_last_order {
        uint64_t shown;
        const tbk_spelling *spelling;
        uint8_t count, order[TBKI_MOST_FIELDS];
    } last[TBKI_ELEMENT_KINDS];
} tbki_saver;

typedef struct tbki_view {
    const tbk_node *node;
    const tbki_schema *schema;
    bool native;    // it was read from the syntax that is being written
    uint64_t shown; // a bit for each field
    uint8_t count, order[TBKI_MOST_FIELDS];
    tbk_rect bounds; // of an infinite layer
} tbki_view;

// `hidden` are fields that the element's surroundings already give.
void tbki_view_start(tbki_view *view, tbki_saver *saver, const tbk_node *node, uint64_t hidden);

// The bits of the fields to show. Also sets an infinite layer's `bounds`.
uint64_t tbki_choose_fields(tbki_view *view, tbki_saver *saver);

// A single value, with the file's own spelling if that still fits, and a path rewritten. `bare`
// tells whether JSON gives it without quotes.
const char *tbki_view_text(const tbki_view *view, tbki_saver *saver, const tbki_field *field,
                           tbki_type type, char room[TBKI_SCALAR_SIZE], bool *bare);

// The file's own spelling of a field whose usual one is `usual`, or null.
const tbki_extra *tbki_view_respelling(const tbki_view *view, const tbki_field *field,
                                       const char *usual);

// The group that a field stands in, or TBKI_NO_GROUP. JSON lacks some groups.
uint8_t tbki_group_of(const tbki_schema *schema, const tbki_field *field, tbk_syntax syntax);

// An implied tileset is left out until the map itself uses it, which is found out once.
void tbki_find_needed_tilesets(tbki_saver *saver);
bool tbki_is_saved(const tbki_saver *saver, const tbk_node *node);

// Compresses the cells that need it, on several threads, before any are written.
bool tbki_prepare_payloads(tbki_saver *saver, tbk_error *error);

// What base64 has to spell for a layer or chunk.
tbk_bytes tbki_payload_of(const tbki_saver *saver, const tbk_node *owner);

void tbki_write_xml(tbki_saver *saver);
void tbki_write_json(tbki_saver *saver);

// The next extra of a kind in a group, from `extra` on.
static inline const tbki_extra *tbki_next_extra(const tbki_extra *extra, tbki_extra_kind kind,
                                                uint8_t group)
{
    while (extra && (extra->kind != kind || extra->field != group)) {
        extra = extra->next;
    }
    return extra;
}

#endif
