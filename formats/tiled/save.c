// Saving a document in either syntax, and what file names say about them.
#include "base/options.h"
#include "tiled/load.h"
#include "tiled/view.h"

static const struct {
    const char *extension;
    tbk_file_kind kind;
    tbk_syntax syntax;
} extensions[] = {
    {".tmx", TBK_FILE_MAP, TBK_SYNTAX_XML},     {".tmj", TBK_FILE_MAP, TBK_SYNTAX_JSON},
    {".tsx", TBK_FILE_TILESET, TBK_SYNTAX_XML}, {".tsj", TBK_FILE_TILESET, TBK_SYNTAX_JSON},
    {".tx", TBK_FILE_TEMPLATE, TBK_SYNTAX_XML}, {".tj", TBK_FILE_TEMPLATE, TBK_SYNTAX_JSON},
    {".xml", TBK_FILE_OTHER, TBK_SYNTAX_XML},   {".json", TBK_FILE_OTHER, TBK_SYNTAX_JSON},
    {"", TBK_FILE_OTHER, TBK_SYNTAX_NONE}};

static size_t find_extension(const char *path)
{
    size_t i = 0;
    while (extensions[i].extension[0] && !tbki_path_has_extension(path, extensions[i].extension)) {
        i++;
    }
    return i;
}

tbk_syntax tbk_path_syntax(const char *path)
{
    return extensions[find_extension(path)].syntax;
}

tbk_file_kind tbk_path_kind(const char *path)
{
    return extensions[find_extension(path)].kind;
}

const char *tbk_file_extension(tbk_file_kind kind, tbk_syntax syntax)
{
    size_t i = 0;
    while (extensions[i].extension[0] &&
           (extensions[i].kind != kind || extensions[i].syntax != syntax)) {
        i++;
    }
    return extensions[i].extension;
}

static bool choose_syntax(tbki_saver *saver, const char *path, tbk_error *error)
{
    const tbk_document *document = saver->document;
    if (saver->syntax == TBK_SYNTAX_NONE) {
        saver->syntax = tbk_path_syntax(path);
        if (!tbki_check_kind(document, tbk_path_kind(path), tbki_in_file(path),
                             "the name is that of", error)) {
            return false;
        }
    }
    if (saver->syntax == document->syntax) {
        saver->style = tbki_inside(document)->style;
    }
    tbk_file_kind kind = tbk_document_kind(document);
    return saver->syntax != TBK_SYNTAX_NONE ||
           tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(path),
                     "the name says no format: end it in %s or %s",
                     tbk_file_extension(kind, TBK_SYNTAX_XML),
                     tbk_file_extension(kind, TBK_SYNTAX_JSON));
}

static bool write_all(tbki_saver *saver, const char *path, tbk_error *error)
{
    if (!choose_syntax(saver, path, error)) {
        return false;
    }
    if (tbki_inside(saver->document)->arena.failed ||
        !tbki_rebase_start(&saver->rebase, &saver->scratch, saver->document->path, path)) {
        return tbki_fail_memory(error);
    }
    if (!tbki_prepare_payloads(saver, error)) {
        return false;
    }
    tbki_find_needed_tilesets(saver);
    tbki_write_text(&saver->out, saver->style.bom ? "\xEF\xBB\xBF" : "");
    (saver->syntax == TBK_SYNTAX_XML ? tbki_write_xml : tbki_write_json)(saver);
    return tbki_writer_flush(&saver->out) && (!saver->scratch.failed || tbki_fail_memory(error));
}

bool tbk_document_write(const tbk_document *document, const char *path, tbk_sink sink,
                        const tbk_save_options *save, const tbk_options *options, tbk_error *error)
{
    tbk_options filled = tbki_options(options);
    tbki_saver *saver = tbki_alloc(&filled.allocator, 1, sizeof *saver);
    if (!saver) {
        return tbki_fail_memory(error);
    }
    saver->document = document;
    saver->options = &filled;
    saver->syntax = save ? save->syntax : TBK_SYNTAX_NONE;
    saver->syntax = saver->syntax || path ? saver->syntax : document->syntax;
    saver->minify = save && save->minify;
    saver->omit_hints = save && save->omit_hints;
    saver->scratch = tbki_arena_start(options);
    saver->payloads.arena = &saver->scratch;
    saver->needed_tilesets.arena = &saver->scratch;
    saver->lookup = tbki_lookup_start(document->map, &saver->scratch);
    tbki_writer_start(&saver->out, sink, error);

    bool ok = write_all(saver, path ? path : document->path, error);
    tbki_arena_free(&saver->scratch);
    tbki_free(&filled.allocator, saver);
    return ok;
}

typedef struct request {
    const tbk_document *document;
    const tbk_save_options *save;
    const tbk_options *options;
} request;

static bool produce(void *user, const char *path, tbk_sink sink, tbk_error *error)
{
    const request *asked = user;
    return tbk_document_write(asked->document, path, sink, asked->save, asked->options, error);
}

bool tbk_outputs_add_document(tbk_outputs *outputs, const char *name, const tbk_document *document,
                              const tbk_save_options *save, const tbk_options *options,
                              tbk_error *error)
{
    return tbk_outputs_add(outputs, name, produce, &(request){document, save, options}, error);
}

bool tbk_document_save(const tbk_document *document, const char *path, const tbk_save_options *save,
                       const tbk_options *options, tbk_error *error)
{
    return tbk_output_file(path, produce, &(request){document, save, options}, options, error);
}

bool tbk_map_save(const tbk_map *map, const char *path, const tbk_save_options *save,
                  const tbk_options *options, tbk_error *error)
{
    return tbk_document_save(map->document, path, save, options, error);
}
