// Making a packed folder need nothing outside itself.
#include "base/file.h"
#include "base/path.h"
#include "jobs/image/packer.h"

typedef struct bringer {
    tbki_packer *packer;
    tbk_document *document;
} bringer;

static const char *new_name(tbki_packer *packer, const char *stem, const char *extension)
{
    tbki_arena *arena = &packer->job.arena;
    const char *safe = tbki_path_safe_name(arena, stem);
    return tbki_namer_take(
        &packer->job.namer,
        safe ? tbki_arena_format(arena, "%s-%s", packer->packing.settings.name, safe) : NULL,
        extension);
}

static bool copy_bytes(tbki_job *job, const char *path, const char *name)
{
    tbki_file file;
    bool ok = tbki_file_read(&file, path, TBK_FILE_IMAGE, &job->options, job->error) &&
              (name ? tbk_outputs_add_bytes(job->outputs, name, file.bytes, job->error)
                    : tbki_fail_memory(job->error));
    tbki_file_close(&file);
    return ok;
}

// Only a file that has been decoded as `image` is copied, and only under a picture's extension.
static bool copy_picture(tbki_packer *packer, const char *path, const tbk_image *image,
                         tbki_entry *brought)
{
    bool as_it_is = tbki_is_picture_name(path);
    const char *name = new_name(packer, tbki_path_stem(&packer->job.arena, path),
                                as_it_is ? tbki_path_extension(path) : ".png");
    brought->pointer = (void *)name;
    return as_it_is ? copy_bytes(&packer->job, path, name)
                    : tbki_job_add_image(&packer->job, name, image);
}

// `is_drawn` makes it an error if the file is no picture.
static bool bring_file(const bringer *bring, const char **reference, bool is_drawn)
{
    tbki_job *job = &bring->packer->job;
    const char *path = tbki_path_resolve(&job->arena, bring->document->path, *reference);
    tbki_entry *brought =
        tbki_table_put_text(&bring->packer->brought, tbki_real_path(&job->arena, path));
    if (!brought) {
        return tbki_fail_memory(job->error);
    }
    if (!brought->pointer && (is_drawn || tbki_is_picture_name(path))) {
        tbk_image_ref ref = {.source = *reference, .format = ""};
        tbk_error cause;
        const tbk_image *image = tbk_image_from_ref(&ref, bring->document, &job->options, &cause);
        if (!image && (is_drawn || cause.kind == TBK_ERROR_MEMORY)) {
            return tbki_fail_with(job->error, &cause);
        }
        if (image && !copy_picture(bring->packer, path, image, brought)) {
            return false;
        }
    }
    if (brought->pointer) {
        return tbki_refer_to(bring->document, reference, tbki_job_path(job, brought->pointer)) ||
               tbki_fail_memory(job->error);
    }
    tbki_entry *warned = tbki_table_put_text(&bring->packer->left_out, brought->key);
    if (warned && warned->number++ == 0) {
        tbki_warn(&job->options, tbki_in_file(path),
                  "this file is neither a packed map nor a picture that can be read, so it stays "
                  "outside the output folder");
    }
    return true;
}

static bool bring_named_file(void *user, const char **path, tbk_file_kind kind, tbk_node *owner)
{
    if (kind == TBK_FILE_OTHER && owner->kind != TBK_ELEMENT_PROPERTY) {
        *path = ""; // the editor's export target
    }
    return !**path || kind == TBK_FILE_IMAGE || kind == TBK_FILE_TILESET ||
           bring_file(user, path, false);
}

static bool bring_layer_picture(void *user, tbk_node *element)
{
    const bringer *bring = user;
    tbki_job *job = &bring->packer->job;
    tbk_layer *layer = (tbk_layer *)element;
    if (layer->kind != TBK_LAYER_IMAGE || !tbk_image_ref_is_set(&layer->image)) {
        return true;
    }
    if (layer->image.source[0]) {
        return bring_file(bring, &layer->image.source, layer->visible);
    }
    // Few engines read an embedded picture, and JSON has no place for one.
    const tbk_image *image =
        tbk_image_from_ref(&layer->image, bring->document, &job->options, job->error);
    const char *name = new_name(bring->packer, layer->name, ".png");
    return image && tbki_job_add_image(job, name, image) &&
           (tbki_image_ref_set(bring->document, element, &layer->image, tbki_job_path(job, name),
                               image) ||
            tbki_fail_memory(job->error));
}

bool tbki_packer_bring_files(tbki_packer *packer, tbk_document *document, tbk_node *root)
{
    bringer bring = {packer, document};
    return tbk_each_element(root, TBK_ELEMENT_LAYER, bring_layer_picture, &bring) &&
           tbk_each_path(root, bring_named_file, &bring);
}
