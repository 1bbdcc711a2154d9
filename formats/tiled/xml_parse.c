#include "tiled/xml_parse.h"

#include "base/text.h"

#include <errno.h>
#include <expat.h>
#include <iconv.h>
#include <string.h>

enum { MOST_DECLARED_ATTRIBUTES = 256 };

static size_t event_offset(const tbki_xml_parser *parser)
{
    XML_Index index = XML_GetCurrentByteIndex(parser->expat);
    return (index > 0 ? (size_t)index : 0) + parser->skipped;
}

tbki_place tbki_xml_place(tbki_xml_parser *parser)
{
    return tbki_lines_place(&parser->lines, event_offset(parser));
}

// expat may deliver a few more events after it was stopped.
static void stop_unless(tbki_xml_parser *parser, bool ok)
{
    if (!ok) {
        parser->failed = true;
        XML_StopParser(parser->expat, XML_FALSE);
    }
}

static void refuse(tbki_xml_parser *parser, const char *cause)
{
    if (!parser->failed) {
        stop_unless(parser, tbki_fail(parser->error, TBK_ERROR_INVALID, tbki_xml_place(parser),
                                      "%s", cause));
    }
}

static bool starts_with(const uint8_t *at, const uint8_t *end, const char *prefix)
{
    size_t length = strlen(prefix);
    return (size_t)(end - at) >= length && memcmp(at, prefix, length) == 0;
}

static bool has_unknown_entity(const uint8_t *at, const uint8_t *end)
{
    static const char *const known[] = {"&#", "&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    for (; (at = memchr(at, '&', (size_t)(end - at))); at++) {
        bool is_known = false;
        for (size_t i = 0; i < TBKI_COUNT(known); i++) {
            is_known |= starts_with(at, end, known[i]);
        }
        if (!is_known) {
            return true;
        }
    }
    return false;
}

static void on_tag_text(void *user, const char *text, int size)
{
    tbki_buffer_append(&((tbki_xml_parser *)user)->tag, text, (size_t)size);
}

// Under a DOCTYPE, expat silently drops an unknown entity from an attribute.
static bool check_entities(tbki_xml_parser *parser)
{
    tbki_place place = tbki_xml_place(parser);
    tbki_buffer *tag = &parser->tag;
    tag->size = 0;
    XML_SetDefaultHandlerExpand(parser->expat, on_tag_text);
    XML_DefaultCurrent(parser->expat);
    XML_SetDefaultHandlerExpand(parser->expat, NULL);
    if (tag->failed) {
        return tbki_fail_memory(parser->error);
    }
    return !has_unknown_entity(tag->data, tag->data + tag->size) ||
           tbki_fail(parser->error, TBK_ERROR_INVALID, place, "undefined entity");
}

static void on_start(void *user, const char *name, const char **attributes)
{
    tbki_xml_parser *parser = user;
    parser->tag_end = event_offset(parser) + (size_t)XML_GetCurrentByteCount(parser->expat);
    // The check comes last, since it may move expat's position.
    stop_unless(parser, !parser->failed && parser->events->start(parser->user, name, attributes) &&
                            (!parser->has_dtd || check_entities(parser)));
}

static void on_end(void *user, const char *name)
{
    tbki_xml_parser *parser = user;
    parser->tag_end = 0;
    stop_unless(parser, !parser->failed && parser->events->end(parser->user, name));
}

static void on_text(void *user, const char *text, int size)
{
    tbki_xml_parser *parser = user;
    stop_unless(parser, !parser->failed && parser->events->text(parser->user, text, (size_t)size));
}

static void pass_markup(tbki_xml_parser *parser, const char *markup, bool is_doctype)
{
    stop_unless(parser, !parser->failed &&
                            (markup ? parser->events->markup(parser->user, markup, is_doctype)
                                    : tbki_fail_memory(parser->error)));
}

static void on_comment(void *user, const char *text)
{
    tbki_xml_parser *parser = user;
    pass_markup(parser, tbki_arena_format(parser->scratch, "<!--%s-->", text), false);
}

static void on_instruction(void *user, const char *target, const char *text)
{
    tbki_xml_parser *parser = user;
    pass_markup(parser, tbki_arena_format(parser->scratch, "<?%s %s?>", target, text), false);
}

static void on_doctype(void *user, const char *name, const char *system, const char *public,
                       int has_subset)
{
    (void)has_subset;
    tbki_xml_parser *parser = user;
    tbki_arena *arena = parser->scratch;
    parser->has_dtd = true;
    char quote = system && strchr(system, '"') ? '\'' : '"';
    const char *kind = public ? tbki_arena_format(arena, "PUBLIC \"%s\"", public) : "SYSTEM";
    const char *source =
        system && kind ? tbki_arena_format(arena, " %s %c%s%c", kind, quote, system, quote) : "";
    pass_markup(parser,
                kind && source ? tbki_arena_format(arena, "<!DOCTYPE %s%s>", name, source) : NULL,
                true);
}

static void on_declaration(void *user, const char *version, const char *encoding, int standalone)
{
    (void)version, (void)encoding, (void)standalone;
    ((tbki_xml_parser *)user)->declared = true;
}

// Entities and default attributes both let a few bytes grow into very many.
static void on_entity(void *user, const char *name, int is_parameter, const char *value, int size,
                      const char *base, const char *system, const char *public,
                      const char *notation)
{
    (void)name, (void)is_parameter, (void)value, (void)size;
    (void)base, (void)system, (void)public, (void)notation;
    refuse(user, "a DOCTYPE may not declare entities");
}

static void on_attribute_list(void *user, const char *element, const char *name, const char *type,
                              const char *preset, int required)
{
    (void)element, (void)name, (void)type, (void)required;
    tbki_xml_parser *parser = user;
    if (preset) {
        refuse(parser, "a DOCTYPE may not declare default attributes");
    }
    // expat goes through all of an element's declared attributes wherever it meets that element.
    if (++parser->declared_attributes > MOST_DECLARED_ATTRIBUTES) {
        refuse(parser, "the DOCTYPE declares too many attributes");
    }
}

static void on_skipped_entity(void *user, const char *name, int is_parameter)
{
    (void)name, (void)is_parameter;
    refuse(user, "undefined entity");
}

// Serves encodings of one byte a character, such as windows-1252, from iconv.
static int on_unknown_encoding(void *user, const char *name, XML_Encoding *encoding)
{
    tbki_xml_parser *parser = user;
    iconv_t converter = iconv_open("UTF-32LE", name);
    if ((intptr_t)converter == -1) {
        parser->scratch->failed |= errno == ENOMEM;
        return XML_STATUS_ERROR;
    }
    for (int i = 0; i < 256; i++) {
        char byte = (char)i;
        char *in = &byte;
        char *out = (char *)&encoding->map[i];
        size_t in_left = 1;
        size_t out_left = sizeof encoding->map[i];
        encoding->map[i] = -1;
        iconv(converter, &in, &in_left, &out, &out_left);
        iconv(converter, NULL, NULL, &out, &out_left);
    }
    iconv_close(converter);
    return XML_STATUS_OK;
}

static const char *cause_of(enum XML_Error code)
{
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN) {
        return "the XML ends too early";
    }
    return code == XML_ERROR_INVALID_TOKEN
               ? "not well-formed: a stray character, or text that should be saved as UTF-8"
               : XML_ErrorString(code);
}

static bool feed(tbki_xml_parser *parser, const uint8_t *from, const uint8_t *to, bool is_last)
{
    // expat copies each slice, and would scan an unfinished token again with the next.
    enum { SLICE = 1 << 18 };
    do {
        size_t size = (size_t)(to - from);
        const uint8_t *next = size > SLICE ? memchr(from + SLICE, '<', size - SLICE) : NULL;
        size = next ? (size_t)(next - from) : size;
        if (XML_Parse(parser->expat, (const char *)from, (int)size, is_last && !next) !=
            XML_STATUS_OK) {
            enum XML_Error code = XML_GetErrorCode(parser->expat);
            if (code == XML_ERROR_NO_MEMORY || parser->scratch->failed) {
                return tbki_fail_memory(parser->error);
            }
            refuse(parser, cause_of(code));
            return false;
        }
        from += size;
    } while (from < to);
    return true;
}

// The text between the next <data> or <chunk> and its end tag, if it is plain.
static tbk_bytes next_bulk(const uint8_t *at, const uint8_t *end)
{
    while ((at = memchr(at, '<', (size_t)(end - at)))) {
        at++;
        if (!starts_with(at, end, "data ") && !starts_with(at, end, "chunk ")) {
            continue;
        }
        const uint8_t *close = memchr(at, '<', (size_t)(end - at));
        const uint8_t *text = close ? memchr(at, '>', (size_t)(close - at)) : NULL;
        if (text && starts_with(close, end, "</") && !memchr(text, '&', (size_t)(close - text))) {
            return (tbk_bytes){text + 1, (size_t)(close - text - 1)};
        }
    }
    return (tbk_bytes){0};
}

static bool feed_all(tbki_xml_parser *parser)
{
    const uint8_t *start = parser->lines.text.data;
    const uint8_t *end = start + parser->lines.text.size;
    const uint8_t *at = start;
    for (tbk_bytes bulk; (bulk = next_bulk(at, end)).data;) {
        if (!feed(parser, at, bulk.data, false)) {
            return false;
        }
        at = bulk.data;
        size_t offset = (size_t)(at - start);
        // It only looked like a tag if expat did not just end one here. After a very long token,
        // expat 2.6 may also lag behind. Either way the rest comes through `text`.
        if (parser->tag_end != offset) {
            break;
        }
        if (parser->events->bulk(parser->user, bulk, offset)) {
            parser->skipped += bulk.size;
            at += bulk.size;
        }
    }
    return feed(parser, at, end, true);
}

// Python writes encoding='utf8' when asked to, and Tiled reads it, but expat has no such name.
static bool declares_utf8(tbk_bytes text)
{
    const uint8_t *at = text.data + tbki_bom_size(text);
    const uint8_t *end = memchr(text.data, '>', text.size);
    size_t size = end && starts_with(at, end, "<?xml ") ? (size_t)(end - at) : 0;
    return memmem(at, size, "utf8", 4) || memmem(at, size, "UTF8", 4);
}

bool tbki_xml_parse(tbki_xml_parser *parser)
{
    XML_Parser expat = XML_ParserCreate(declares_utf8(parser->lines.text) ? "UTF-8" : NULL);
    if (!expat) {
        return tbki_fail_memory(parser->error);
    }
    parser->expat = expat;
    XML_SetUserData(expat, parser);
    XML_SetElementHandler(expat, on_start, on_end);
    XML_SetCharacterDataHandler(expat, on_text);
    XML_SetCommentHandler(expat, on_comment);
    XML_SetProcessingInstructionHandler(expat, on_instruction);
    XML_SetStartDoctypeDeclHandler(expat, on_doctype);
    XML_SetXmlDeclHandler(expat, on_declaration);
    XML_SetEntityDeclHandler(expat, on_entity);
    XML_SetAttlistDeclHandler(expat, on_attribute_list);
    XML_SetSkippedEntityHandler(expat, on_skipped_entity);
    XML_SetUnknownEncodingHandler(expat, on_unknown_encoding, parser);
    parser->tag = (tbki_buffer){.allocator = parser->scratch->allocator};
    bool ok = feed_all(parser);
    tbki_buffer_free(&parser->tag);
    XML_ParserFree(expat);
    return ok;
}

typedef struct inspection {
    tbki_xml_allows_fn *allows;
    const void *user;
    size_t depth;
    bool ok;
} inspection;

static void inspect_start(void *user, const char *name, const char **attributes)
{
    (void)attributes;
    inspection *job = user;
    job->ok &= job->depth++ != 1 || job->allows(job->user, name);
}

static void inspect_end(void *user, const char *name)
{
    (void)name;
    ((inspection *)user)->depth--;
}

static void inspect_text(void *user, const char *text, int size)
{
    (void)text, (void)size;
    inspection *job = user;
    job->ok &= job->depth != 1 || job->allows(job->user, "");
}

static void inspect_section(void *user)
{
    inspect_text(user, "", 0);
}

static bool passes(const char *text, inspection job, tbki_arena *scratch)
{
    // expat's setters, and XML_ParserFree, do nothing with a null parser.
    XML_Parser expat = text ? XML_ParserCreate("UTF-8") : NULL;
    XML_SetUserData(expat, &job);
    XML_SetElementHandler(expat, inspect_start, inspect_end);
    XML_SetCharacterDataHandler(expat, inspect_text);
    XML_SetStartCdataSectionHandler(expat, inspect_section);
    bool ok = expat && XML_Parse(expat, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK;
    scratch->failed |= !expat || XML_GetErrorCode(expat) == XML_ERROR_NO_MEMORY;
    XML_ParserFree(expat);
    return ok && job.ok;
}

bool tbki_xml_is_content(const char *text, tbki_xml_allows_fn *allows, const void *user,
                         tbki_arena *scratch)
{
    return passes(tbki_arena_format(scratch, "<x>%s</x>", text),
                  (inspection){allows, user, .ok = true}, scratch);
}

bool tbki_xml_is_name(const char *text, tbki_arena *scratch)
{
    return !strpbrk(text, " \t\r\n/<>") && passes(tbki_arena_format(scratch, "<x %s=''/>", text),
                                                  (inspection){.ok = true}, scratch);
}
