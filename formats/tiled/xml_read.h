// The state of reading XML, which is shared by xml_read.c, xml_cells.c and xml_unknown.c.
#ifndef TBKI_TILED_XML_READ_H
#define TBKI_TILED_XML_READ_H

#include "base/text.h"
#include "tiled/reader.h"
#include "tiled/xml_emit.h"
#include "tiled/xml_parse.h"

// An open XML element: one of the model's, or a group of its fields.
typedef struct tbki_xml_frame {
    struct tbki_xml_frame *outer, *inner; // frames are kept for the next element at their depth
    tbki_draft own, *draft;
    const tbki_field *field; // the group, or where the element goes in its parent; null at the root
    uint8_t group;
    const tbki_field *content; // what its text is, or null
    bool holds_cells;
    uint32_t children; // the known ones so far
} tbki_xml_frame;

typedef struct tbki_xml_reader {
    tbki_reader *reader;
    tbki_xml_parser parser;
    tbki_xml_frame outside; // around the root
    tbki_xml_frame *top;
    tbki_buffer text;      // of the top element, since its last child
    tbki_buffer held_text; // the same, while an unknown element interrupts it

    // An unknown element is written out again as it is read.
    tbki_buffer unknown;
    tbki_writer unknown_writer;
    tbki_xml_emitter unknown_xml;
    bool in_cell; // inside the <tile> of one cell
} tbki_xml_reader;

static inline bool tbki_xml_is_blank(tbk_bytes text)
{
    size_t at = 0;
    while (at < text.size && tbki_is_space((char)text.data[at])) {
        at++;
    }
    return at == text.size;
}

// ---- xml_unknown.c

bool tbki_xml_keep_attribute(tbki_xml_reader *in, const char *name, const char *value,
                             uint32_t position);
bool tbki_xml_keep_markup(tbki_xml_reader *in, const char *markup, bool is_doctype);

// Keeps the gathered text, unless it is white space or some field's content.
bool tbki_xml_keep_stray_text(tbki_xml_reader *in);

bool tbki_xml_start_unknown(tbki_xml_reader *in, const char *name, const char **attributes);
bool tbki_xml_end_unknown(tbki_xml_reader *in, const char *name);

static inline bool tbki_xml_in_unknown(const tbki_xml_reader *in)
{
    return in->unknown_xml.depth > 0;
}

// ---- xml_cells.c

// A <tile> in layer data.
bool tbki_xml_add_cell(tbki_xml_reader *in, const char **attributes);

// Ends the top frame, which holds cells.
bool tbki_xml_end_cells(tbki_xml_reader *in);

#endif
