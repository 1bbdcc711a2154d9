#include "jobs/image/spare.h"

#include "base/file.h"
#include "base/lines.h"
#include "base/options.h"
#include "base/output.h"

#include <tilebake/files.h>

// A file that cannot be read is left for the output set to judge.
static bool conclude(const char *path, const tbk_error *cause, bool is_precious, const char *fault,
                     const char *advice, tbk_error *error)
{
    if (cause->kind == TBK_ERROR_MEMORY) {
        return tbki_fail_memory(error);
    }
    return !is_precious ||
           tbki_fail(error, TBK_ERROR_ARGUMENT, tbki_in_file(path), "%s; %s", fault, advice);
}

bool tbki_spare_richer_map(const char *path, const char *advice, const tbk_options *options,
                           tbk_error *error)
{
    tbk_options peeking = tbki_peeking_options(options);
    tbk_error cause = {0};
    tbk_map *old = tbk_map_load(path, &peeking, &cause);
    bool is_richer =
        old && (old->properties.count > 0 || old->layers.count > 1 ||
                (old->layers.count == 1 && old->layers.items[0]->kind != TBK_LAYER_TILES));
    tbk_map_free(old);
    return conclude(path, &cause, is_richer,
                    "this map holds more than the one layer that would replace it", advice, error);
}

bool tbki_spare_sheet_tileset(const char *path, const tbk_options *options, tbk_error *error)
{
    tbk_options peeking = tbki_peeking_options(options);
    tbk_error cause = {0};
    tbk_document *old = tbk_document_load(path, &peeking, &cause);
    bool is_other = old && (!old->tileset || tbk_image_ref_is_set(&old->tileset->image));
    tbk_document_free(old);
    return conclude(path, &cause, is_other, "this is no collection, and would be replaced by one",
                    "--tileset names a file to write", error);
}

bool tbki_spare_own_header(const char *path, const tbk_options *options, tbk_error *error)
{
    tbk_options peeking = tbki_peeking_options(options);
    tbk_error cause = {0};
    tbki_file old;
    bool is_other_code = tbki_file_read(&old, path, TBK_FILE_OTHER, &peeking, &cause) &&
                         !tbki_mentions(old.bytes, "Written by tilebake") &&
                         (tbki_mentions(old.bytes, "#") || tbki_mentions(old.bytes, ";"));
    tbki_file_close(&old);
    return conclude(path, &cause, is_other_code, "this is code that tilebake did not write",
                    TBKI_CHOOSE_OR_DELETE, error);
}
