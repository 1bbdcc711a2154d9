#include "support/documents.h"

#include "base/writer.h"

static tbki_arena kept;

static tbk_document *try_parse(const char *text, warning_log *warnings, tbk_error *error)
{
    tbk_options options = {.references = TBK_REFERENCES_OPTIONAL};
    if (warnings) {
        options.listener = collect_warnings(warnings);
    }
    return tbk_document_load_memory(text, strlen(text), scratch_path("text"), &options, error);
}

tbk_document *parse_text(const char *text, warning_log *warnings)
{
    tbk_error error;
    tbk_document *document = try_parse(text, warnings, &error);
    assert_ok(document, error);
    return document;
}

const char *parse_error(const char *text)
{
    tbk_error error = {0};
    assert_null(try_parse(text, NULL, &error));
    return tbki_arena_format(&kept, "%u:%u: %s", error.line, error.column, error.message);
}

const char *written(const tbk_document *document, tbk_syntax syntax, bool indented)
{
    tbk_error error;
    tbki_buffer text = {0};
    tbk_save_options save = {.syntax = syntax, .minify = !indented};
    assert_ok(tbk_document_write(document, NULL, tbki_buffer_sink(&text), &save, NULL, &error),
              error);
    const char *copy = tbki_arena_text(&kept, tbki_buffer_text(&text));
    tbki_buffer_free(&text);
    return copy;
}

const char *converted(const char *text, tbk_syntax syntax)
{
    tbk_document *document = parse_text(text, NULL);
    const char *result = written(document, syntax, false);
    tbk_document_free(document);
    return result;
}
