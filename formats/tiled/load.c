// Loading a document of any syntax and kind.
#include "tiled/load.h"

#include "base/file.h"
#include "base/options.h"
#include "base/path.h"
#include "base/text.h"
#include "tiled/reader.h"

#include <string.h>

static const char *const kind_names[] = {
    [TBK_FILE_MAP] = "map", [TBK_FILE_TILESET] = "tileset", [TBK_FILE_TEMPLATE] = "template"};

tbk_file_kind tbk_document_kind(const tbk_document *document)
{
    if (document->map) {
        return TBK_FILE_MAP;
    }
    return document->tileset ? TBK_FILE_TILESET : TBK_FILE_TEMPLATE;
}

bool tbki_check_kind(const tbk_document *document, tbk_file_kind wanted, tbki_place place,
                     const char *reason, tbk_error *error)
{
    tbk_file_kind kind = tbk_document_kind(document);
    return wanted == TBK_FILE_OTHER || wanted == kind ||
           tbki_fail(error, TBK_ERROR_UNSUPPORTED, place, "this is a %s, and %s a %s",
                     kind_names[kind], reason, kind_names[wanted]);
}

static tbk_syntax syntax_of(tbk_bytes text)
{
    size_t at = tbki_bom_size(text);
    while (at < text.size && tbki_is_space((char)text.data[at])) {
        at++;
    }
    if (at == text.size) {
        return TBK_SYNTAX_NONE;
    }
    if (text.data[at] == '{' || text.data[at] == '[') {
        return TBK_SYNTAX_JSON;
    }
    bool is_utf16 = text.size > 3 && text.data[0] >= 0xFE && text.data[2] + text.data[3] == '<';
    return text.data[at] == '<' || is_utf16 ? TBK_SYNTAX_XML : TBK_SYNTAX_NONE;
}

static const char *what_else_it_is(const char *path)
{
    if (tbki_path_has_extension(path, ".csv") || tbki_path_has_extension(path, ".tsv")) {
        return "this is a CSV; convert it to a map first";
    }
    return tbki_path_is_readable_image(path) ? "this is a picture, not a map or tileset"
                                             : "this is neither XML nor JSON in UTF-8";
}

static bool read_text(tbk_document *document, tbk_bytes text, const tbk_options *options,
                      tbk_error *error)
{
    tbki_place start = {.file = document->path, .line = 1, .column = 1};
    if (!tbki_file_size_allowed(text.size, document->path, options, error)) {
        return false;
    }
    document->syntax = syntax_of(text);
    if (document->syntax == TBK_SYNTAX_NONE) {
        return tbki_fail(error, TBK_ERROR_INVALID, start, "%s",
                         text.size ? what_else_it_is(document->path) : "the file is empty");
    }
    bool is_xml = document->syntax == TBK_SYNTAX_XML;
    const uint8_t *line_end = memchr(text.data, '\n', text.size);
    tbki_inside(document)->style =
        (tbki_style){.bom = tbki_bom_size(text),
                     .crlf = line_end && line_end > text.data && line_end[-1] == '\r',
                     .odd_ending = (text.data[text.size - 1] == '\n') != is_xml};

    tbki_reader reader;
    tbki_reader_start(&reader, document, options, error);
    bool ok = is_xml ? tbki_read_xml(&reader, text) : tbki_read_json(&reader, text);
    ok = ok &&
         (!(reader.scratch.failed || tbki_arena_of(document)->failed) || tbki_fail_memory(error));
    tbki_reader_free(&reader);
    return ok;
}

static tbk_document *parse(tbk_bytes text, const char *path, tbk_file_kind kind,
                           const tbk_options *options, tbk_error *error)
{
    tbk_options filled = tbki_options(options);
    tbk_document *document = tbki_document_create(path, &filled, error);
    if (document &&
        !(read_text(document, text, &filled, error) &&
          tbki_check_kind(document, kind, tbki_place_of(document, tbki_document_root(document)),
                          "what is needed is", error))) {
        tbk_document_free(document);
        return NULL;
    }
    return document;
}

static tbk_document *with_references(tbk_document *document, const tbk_options *options,
                                     tbk_error *error)
{
    if (document && !tbki_load_references(document, options, error)) {
        tbk_document_free(document);
        return NULL;
    }
    return document;
}

tbk_document *tbki_load(const char *path, tbk_file_kind kind, const tbk_options *options,
                        tbk_error *error)
{
    tbki_file file;
    tbk_file_kind likely = kind == TBK_FILE_OTHER ? tbk_path_kind(path) : kind;
    tbk_document *document = tbki_file_read(&file, path, likely, options, error)
                                 ? parse(file.bytes, path, kind, options, error)
                                 : NULL;
    tbki_file_close(&file);
    return with_references(document, options, error);
}

static tbk_document *load_memory(tbk_bytes text, const char *path, tbk_file_kind kind,
                                 const tbk_options *options, tbk_error *error)
{
    return with_references(parse(text, path ? path : "(memory)", kind, options, error), options,
                           error);
}

tbk_document *tbk_document_load(const char *path, const tbk_options *options, tbk_error *error)
{
    return tbki_load(path, TBK_FILE_OTHER, options, error);
}

tbk_document *tbk_document_load_memory(const void *bytes, size_t size, const char *path,
                                       const tbk_options *options, tbk_error *error)
{
    return load_memory((tbk_bytes){bytes, size}, path, TBK_FILE_OTHER, options, error);
}

tbk_map *tbk_map_load(const char *path, const tbk_options *options, tbk_error *error)
{
    tbk_document *document = tbki_load(path, TBK_FILE_MAP, options, error);
    return document ? document->map : NULL;
}

tbk_map *tbk_map_load_memory(const void *bytes, size_t size, const char *path,
                             const tbk_options *options, tbk_error *error)
{
    tbk_document *document =
        load_memory((tbk_bytes){bytes, size}, path, TBK_FILE_MAP, options, error);
    return document ? document->map : NULL;
}

tbk_tileset *tbk_tileset_load(const char *path, const tbk_options *options, tbk_error *error)
{
    tbk_document *document = tbki_load(path, TBK_FILE_TILESET, options, error);
    return document ? document->tileset : NULL;
}
