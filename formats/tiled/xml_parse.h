// XML through expat, made safe, with positions, and with layer data passed around it.
#ifndef TBKI_TILED_XML_PARSE_H
#define TBKI_TILED_XML_PARSE_H

#include "base/lines.h"
#include "base/memory.h"

// Each returns false to stop the parse, having set the error.
typedef struct tbki_xml_events {
    bool (*start)(void *user, const char *name, const char **attributes);
    bool (*end)(void *user, const char *name);
    bool (*text)(void *user, const char *text, size_t size);         // comes in pieces
    bool (*markup)(void *user, const char *markup, bool is_doctype); // a comment, for example
    // All of the text of the <data> or <chunk> that has just started, unparsed. Returning false
    // here declines it, and it then comes through `text`.
    bool (*bulk)(void *user, tbk_bytes text, size_t offset);
} tbki_xml_events;

typedef struct tbki_xml_parser {
    const tbki_xml_events *events;
    void *user;
    tbki_lines lines; // the caller sets its file and text
    tbki_arena *scratch;
    tbk_error *error;
    bool declared; // the text began with <?xml

    struct XML_ParserStruct *expat;
    size_t skipped; // bytes that went to `bulk`
    size_t tag_end; // of the last start tag
    size_t declared_attributes;
    tbki_buffer tag; // its text, under a DOCTYPE
    bool has_dtd, failed;
} tbki_xml_parser;

bool tbki_xml_parse(tbki_xml_parser *parser);

// Where the current event starts.
tbki_place tbki_xml_place(tbki_xml_parser *parser);

// Is asked about each outermost element, and with an empty name about text outside them.
typedef bool tbki_xml_allows_fn(const void *user, const char *name);

// Whether text can stand as the content of an element, and as the name of an attribute.
bool tbki_xml_is_content(const char *text, tbki_xml_allows_fn *allows, const void *user,
                         tbki_arena *scratch);
bool tbki_xml_is_name(const char *text, tbki_arena *scratch);

#endif
