// Making a packed folder need nothing outside itself.
#include "base/path.h"
#include "image/sniff.h"
#include "jobs/image/pack/packer.h"

typedef struct bringer {
    tbki_packer *packer;
    tbk_document *document;
} bringer;

static void warn_of_left_out(const bringer *bring, const char *reference)
{
    tbki_job *job = &bring->packer->job;
    const char *path = tbki_path_resolve(&job->arena, bring->document->path, reference);
    tbki_entry *warned = tbki_table_put_text(&bring->packer->left_out, path);
    if (warned && warned->number++ == 0) {
        tbki_warn(&job->options, tbki_in_file(path),
                  "this file is neither a packed map nor a picture that can be read, so it stays "
                  "outside the output folder");
    }
}

static bool bring_file(void *user, const char **path, tbk_file_kind kind, tbk_node *owner)
{
    const bringer *bring = user;
    tbki_job *job = &bring->packer->job;
    const tbk_layer *layer = owner->kind == TBK_ELEMENT_LAYER ? (const tbk_layer *)owner : NULL;
    if (kind == TBK_FILE_OTHER && owner->kind != TBK_ELEMENT_PROPERTY) {
        *path = ""; // the editor's export target
    }
    if (!**path || kind == TBK_FILE_TILESET || (kind == TBK_FILE_IMAGE && !layer)) {
        return true; // tilesets and their pictures are the packing's own
    }
    if (layer && layer->visible &&
        !tbk_image_from_ref(&layer->image, bring->document, &job->options, job->error)) {
        return false;
    }
    bool inside;
    if (!tbki_bundle_bring(&bring->packer->bundle, bring->document, path, kind, owner, &inside,
                           job->error)) {
        return false;
    }
    if (!inside && !tbki_path_is_image(*path)) { // the bundle has warned of pictures
        warn_of_left_out(bring, *path);
    }
    return true;
}

bool tbki_packer_bring_files(tbki_packer *packer, tbk_document *document, tbk_node *root)
{
    return tbk_each_path(root, bring_file, &(bringer){packer, document});
}
