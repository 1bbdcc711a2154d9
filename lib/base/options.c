#include "base/options.h"

#include "base/error.h"

static size_t limit(size_t asked, size_t usual, size_t most)
{
    if (asked == 0) {
        return usual;
    }
    return TBKI_MIN(asked, most);
}

tbk_options tbki_options(const tbk_options *options)
{
    tbk_options filled = options ? *options : (tbk_options){0};
    tbk_limits *limits = &filled.limits;
    // Positions in a text are 31 bits wide, and cJSON refuses a depth of more than 1000.
    limits->file_size = limit(limits->file_size, (size_t)1 << 30, INT32_MAX);
    limits->depth = limit(limits->depth, 128, 400);
    limits->cells = limit(limits->cells, (size_t)1 << 28, SIZE_MAX / 8);
    limits->pixels = limit(limits->pixels, (size_t)1 << 28, SIZE_MAX / 8);
    limits->references = limit(limits->references, 16384, SIZE_MAX);
    filled.threads = (unsigned)limit(filled.threads, 1, 256);
    return filled;
}

tbk_options tbki_peeking_options(const tbk_options *options)
{
    tbk_options given = tbki_options(options);
    return (tbk_options){TBK_REFERENCES_SKIPPED, .limits = given.limits,
                         .allocator = given.allocator};
}

const tbk_allocator *tbki_allocator(const tbk_options *options)
{
    return options ? &options->allocator : NULL;
}

void tbki_progress(const tbk_options *options, size_t done, size_t total)
{
    if (options && options->listener.progress) {
        options->listener.progress(options->listener.user, done, total);
    }
}

bool tbki_keep_going(const tbk_options *options, tbk_error *error)
{
    if (options && options->listener.cancelled &&
        options->listener.cancelled(options->listener.user)) {
        return tbki_fail(error, TBK_ERROR_CANCELLED, TBKI_NOWHERE, "interrupted");
    }
    return true;
}

const char *tbk_version(void)
{
    return TBKI_RELEASE;
}
