#include "image/measure.h"

#include "image/decode.h"
#include "image/load.h"

typedef struct measured {
    tbki_image_size size;
    tbk_allocator allocator;
} measured;

static void *keep_size(int32_t width, int32_t height, const tbk_options *options, tbk_error *error)
{
    measured *kept = tbki_alloc(&options->allocator, 1, sizeof *kept);
    if (!kept) {
        tbki_fail_memory(error);
        return NULL;
    }
    *kept = (measured){{width, height}, options->allocator};
    return kept;
}

static void free_size(void *asset)
{
    tbk_allocator allocator = ((measured *)asset)->allocator;
    tbki_free(&allocator, asset);
}

// ---- By the whole picture

static void *size_of_image(tbk_image *image, const tbk_options *options, tbk_error *error)
{
    void *size = image ? keep_size(image->width, image->height, options, error) : NULL;
    tbk_image_free(image);
    return size;
}

static void *load_whole(const char *path, const tbk_options *options, tbk_error *error)
{
    return size_of_image(tbk_image_load(path, options, error), options, error);
}

static void *decode_whole(tbk_bytes bytes, const tbk_options *options, tbk_error *error)
{
    return size_of_image(tbk_image_load_memory(bytes.data, bytes.size, NULL, options, error),
                         options, error);
}

const tbki_image_size *tbki_measure_image(const tbk_image_ref *image, const tbk_document *document,
                                          const tbk_options *options, tbk_error *error)
{
    static const tbki_asset_type whole = {load_whole, free_size, decode_whole};
    return tbki_image_fetch(&whole, image, document, true, options, error);
}

// ---- By its header

static void *decode_header(tbk_bytes bytes, const tbk_options *options, tbk_error *error)
{
    tbki_decoding job = {bytes, .options = options, .error = error, .stops_at_size = true};
    tbki_decode(&job);
    return job.width > 0 ? keep_size(job.width, job.height, options, error) : NULL;
}

static void *load_header(const char *path, const tbk_options *options, tbk_error *error)
{
    tbki_file file;
    bool is_read = tbki_file_read(&file, path, TBK_FILE_IMAGE, options, error);
    void *size = is_read ? decode_header(file.bytes, options, error) : NULL;
    tbki_file_close(&file);
    return size;
}

const tbki_image_size *tbki_measure_image_header(const tbk_image_ref *image,
                                                 const tbk_document *document,
                                                 const tbk_options *options, tbk_error *error)
{
    static const tbki_asset_type header = {load_header, free_size, decode_header};
    return tbki_image_fetch(&header, image, document, true, options, error);
}
