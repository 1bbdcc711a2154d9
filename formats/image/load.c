#include "image/load.h"

#include "base/assets.h"
#include "base/options.h"
#include "base/path.h"
#include "image/colors.h"
#include "image/decode.h"

typedef struct tbki_image_format {
    const char *name;
    const char *signature;
    bool (*decode)(tbki_decoding *job);
} image_format;

static const image_format formats[] = {
    {"PNG", "\x89PNG", tbki_decode_png},
    {"JPEG", "\xFF\xD8\xFF", tbki_decode_jpeg},
    {"GIF", "GIF8", tbki_decode_gif},
    {"BMP", "BM", tbki_decode_bmp},
};

bool tbki_decoding_fail(tbki_decoding *job, const char *cause)
{
    if (job->out_of_memory) {
        return tbki_fail_memory(job->error);
    }
    return tbki_fail(job->error, TBK_ERROR_INVALID, tbki_in_file(job->path),
                     "cannot decode the %s image: %s", job->format->name, cause);
}

bool tbki_decoding_start(tbki_decoding *job, int64_t width, int64_t height, size_t pixels_per_byte,
                         const tbk_palette *palette)
{
    if (!tbki_image_size_allowed(width, height, job->path, job->options, job->error)) {
        return false;
    }
    if ((size_t)(width * height) / pixels_per_byte > job->size) {
        return tbki_decoding_fail(job, TBKI_CUT_SHORT);
    }
    job->width = (int32_t)width;
    job->height = (int32_t)height;
    if (!job->stops_at_size) {
        job->image = tbk_image_create(job->width, job->height, palette, job->options, job->error);
    }
    return job->image != NULL;
}

size_t tbki_decoding_read(tbki_decoding *job, void *bytes, size_t size)
{
    size = size < job->unread.size ? size : job->unread.size;
    memcpy(bytes, job->unread.data, size);
    job->unread = (tbk_bytes){job->unread.data + size, job->unread.size - size};
    return size;
}

static const image_format *find_format(const void *bytes, size_t size)
{
    for (size_t i = 0; i < TBKI_COUNT(formats); i++) {
        size_t length = strlen(formats[i].signature);
        if (size >= length && memcmp(bytes, formats[i].signature, length) == 0) {
            return &formats[i];
        }
    }
    return NULL;
}

bool tbki_decode(tbki_decoding *job)
{
    job->size = job->unread.size;
    job->format = find_format(job->unread.data, job->size);
    return job->format ? job->format->decode(job)
                       : tbki_fail(job->error, TBK_ERROR_UNSUPPORTED, tbki_in_file(job->path),
                                   "not a PNG, JPEG, BMP or GIF image");
}

tbk_image *tbk_image_load_memory(const void *bytes, size_t size, const char *path,
                                 const tbk_options *options, tbk_error *error)
{
    tbki_decoding job = {{bytes, size}, .path = path, .options = options, .error = error};
    if (!tbki_decode(&job)) {
        tbk_image_free(job.image);
        return NULL;
    }
    return job.image;
}

tbk_image *tbk_image_load(const char *path, const tbk_options *options, tbk_error *error)
{
    tbki_file file;
    tbk_image *image = NULL;
    if (tbki_file_read(&file, path, TBK_FILE_IMAGE, options, error)) {
        image = tbk_image_load_memory(file.bytes.data, file.bytes.size, path, options, error);
    }
    tbki_file_close(&file);
    return image;
}

static void *load_asset(const char *path, const tbk_options *options, tbk_error *error)
{
    return tbk_image_load(path, options, error);
}

static void *decode_asset(tbk_bytes bytes, const tbk_options *options, tbk_error *error)
{
    return tbk_image_load_memory(bytes.data, bytes.size, NULL, options, error);
}

static void free_asset(void *image)
{
    tbk_image_free(image);
}

static const tbki_asset_type image_asset = {load_asset, free_asset, decode_asset};

const void *tbki_image_fetch(const tbki_asset_type *type, const tbk_image_ref *ref,
                             const tbk_document *document, bool shared, const tbk_options *options,
                             tbk_error *error)
{
    if (ref->source[0] == '\0') {
        return shared ? tbki_assets_get_embedded(type, ref->data, options, error)
                      : type->decode(ref->data, options, error);
    }
    tbki_arena arena = tbki_arena_start(options);
    const char *path = tbki_path_resolve(&arena, document->path, ref->source);
    const void *asset = NULL;
    if (path) {
        asset =
            shared ? tbki_assets_get(type, path, options, error) : type->load(path, options, error);
    } else {
        tbki_fail_memory(error);
    }
    tbki_arena_free(&arena);
    return asset;
}

static const tbk_image *fetch_for(const tbk_image_ref *ref, const tbk_document *document,
                                  bool shared, const tbk_options *options, tbk_error *error)
{
    tbk_error cause;
    const tbk_image *image = tbki_image_fetch(&image_asset, ref, document, shared, options, &cause);
    if (!image) {
        tbki_fail(error, cause.kind, tbki_in_file(document->path), "%s%s: %s",
                  ref->source[0] ? "image " : "embedded image", ref->source, cause.message);
    }
    return image;
}

const tbk_image *tbk_image_from_ref(const tbk_image_ref *ref, const tbk_document *document,
                                    const tbk_options *options, tbk_error *error)
{
    if (!options || !options->assets) {
        tbki_fail(error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE, "an image needs assets to belong to");
        return NULL;
    }
    return fetch_for(ref, document, true, options, error);
}

tbk_image *tbki_image_load_ref(const tbk_image_ref *ref, const tbk_document *document,
                               const tbk_options *options, tbk_error *error)
{
    return (tbk_image *)fetch_for(ref, document, false, options, error);
}
