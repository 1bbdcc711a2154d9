// Writes XML as a stream, laid out and escaped as Tiled does it.
#ifndef TBKI_TILED_XML_EMIT_H
#define TBKI_TILED_XML_EMIT_H

#include "base/writer.h"

typedef struct tbki_xml_emitter {
    tbki_writer *out;
    const char *line_end; // in text too
    bool indents;         // each element starts a line
    tbki_place place;     // to blame for text that XML cannot hold
    size_t depth;
    bool in_tag;      // attributes can still be added
    bool inline_next; // the next tag follows text, or starts the file
} tbki_xml_emitter;

void tbki_xml_open(tbki_xml_emitter *xml, const char *name);
void tbki_xml_close(tbki_xml_emitter *xml, const char *name);
void tbki_xml_attribute(tbki_xml_emitter *xml, const char *name, const char *value);

// With "", the caller may write plain text to `xml->out` next.
void tbki_xml_text(tbki_xml_emitter *xml, const char *text);

// A comment, an element or text that is XML already.
void tbki_xml_markup(tbki_xml_emitter *xml, const char *markup);

#endif
