// What reading XML and reading JSON share: building elements from fields as they arrive.
#ifndef TBKI_TILED_READER_H
#define TBKI_TILED_READER_H

#include "base/lines.h"
#include "base/table.h"
#include "map/document.h"

typedef struct tbki_reader {
    tbk_document *document;
    const tbk_options *options; // with its defaults filled in
    tbk_error *error;
    tbki_lines *lines;
    tbki_arena scratch;
    tbki_table spellings;
    tbki_buffer pending_cells; // see decode.c
    size_t cell_count;
    size_t depth;
    size_t warnings;
} tbki_reader;

// An element that is being read.
typedef struct tbki_draft {
    tbk_node *node;
    const tbki_schema *schema;
    unsigned variant;
    tbki_extra *extras, *last_extra;
    tbk_encoding encoding, compression;     // a layer's two fields, which come in any order
    tbk_bytes cells;                        // the text of its cells, if it has any
    size_t cells_offset;                    // of that text in the file, or 0 if it lies elsewhere
    uint8_t count, order[TBKI_MOST_FIELDS]; // last, since only `count` of it is ever set
} tbki_draft;

bool tbki_read_xml(tbki_reader *reader, tbk_bytes text);
bool tbki_read_json(tbki_reader *reader, tbk_bytes text);

void tbki_reader_start(tbki_reader *reader, tbk_document *document, const tbk_options *options,
                       tbk_error *error);
void tbki_reader_free(tbki_reader *reader);

// A damaged file could give one for each element, so only the first few are passed on.
void tbki_reader_warn(tbki_reader *reader, tbki_place place, const char *format, ...)
    TBKI_PRINTF(3);

bool tbki_reader_refuse_depth(const tbki_reader *reader, tbki_place place);

// `subtype` is a layer's tbk_layer_kind or a property's tbk_property_type.
bool tbki_draft_start(tbki_reader *reader, tbki_draft *draft, tbk_element_kind kind, int subtype,
                      tbki_place place);
bool tbki_draft_finish(tbki_reader *reader, tbki_draft *draft);

// The field of that name in a group, or null. In JSON, `hinted` looks under the `tilebake` key.
const tbki_field *tbki_draft_find_attribute(const tbki_draft *draft, uint8_t group,
                                            const char *name);
const tbki_field *tbki_draft_find_element(const tbki_draft *draft, uint8_t group, const char *name);
const tbki_field *tbki_draft_find_key(const tbki_draft *draft, uint8_t group, const char *name,
                                      bool hinted);

// Notes that the file states a field.
void tbki_draft_state(tbki_draft *draft, const tbki_field *field);

// States a field and reads its value. `bare` is for JSON that has no quotes around it.
bool tbki_draft_set(tbki_reader *reader, tbki_draft *draft, const tbki_field *field,
                    const char *text, bool bare);

// Fails because `text`, which may be null, is not what the field takes.
bool tbki_draft_refuse(tbki_reader *reader, const tbki_draft *draft, const tbki_field *field,
                       const char *text);

// Copies the extra and its texts.
bool tbki_draft_add_extra(tbki_reader *reader, tbki_draft *draft, tbki_extra extra);

// Puts a finished element into a CHILD or LIST field.
bool tbki_draft_adopt(tbki_reader *reader, tbki_draft *draft, const tbki_field *field,
                      tbk_node *child);

// Checks a finished element, and fills in what old and sparse files only imply.
bool tbki_settle(tbki_reader *reader, tbki_draft *draft);

// Checks a layer or chunk against the limits, and queues it for tbki_decode_cells, which gives it
// its cells.
bool tbki_queue_cells(tbki_reader *reader, tbk_node *owner, const tbk_layer *layer, tbk_bytes text,
                      size_t offset);
bool tbki_decode_cells(tbki_reader *reader);

// Some programs give a layer of an infinite map plain data, which becomes one chunk of `area`.
bool tbki_queue_plain_data(tbki_reader *reader, tbki_draft *draft, tbk_rect area);

static inline uint8_t tbki_field_index(const tbki_draft *draft, const tbki_field *field)
{
    return (uint8_t)(field - draft->schema->fields);
}

static inline tbki_place tbki_draft_place(const tbki_reader *reader, const tbki_draft *draft)
{
    return tbki_place_of(reader->document, draft->node);
}

#endif
