// Decorations: where each shows its shapes, and then the shapes' rectangles.
#include "westwood/dec.h"

#include "westwood/result.h"

enum { RECORD_SIZE = 52, SHAPE_SIZE = 8 };

tbk_rect tbki_read_shape(tbki_cursor *in)
{
    tbk_rect shape;
    shape.x = tbki_cursor_u16(in) * 8;
    shape.y = tbki_cursor_u16(in);
    shape.width = tbki_cursor_u16(in) * 8;
    shape.height = tbki_cursor_u16(in);
    return shape;
}

// Passes over the whole file.
static tbk_decorations read_counts(tbki_cursor *in)
{
    tbk_decorations counts = {.count = tbki_cursor_u16(in)};
    tbki_cursor_take(in, counts.count * RECORD_SIZE);
    counts.shape_count = tbki_cursor_u16(in);
    tbki_cursor_take(in, counts.shape_count * SHAPE_SIZE);
    return counts;
}

bool tbki_looks_like_decorations(tbk_bytes bytes)
{
    tbki_cursor in = {.bytes = bytes};
    return read_counts(&in).count > 0 && !in.failed && in.at == bytes.size;
}

static void read_decoration(tbki_cursor *in, tbk_decoration *decoration)
{
    for (size_t slot = 0; slot < TBK_DECORATION_SLOTS; slot++) {
        decoration->shapes[slot] = tbki_cursor_u8(in);
    }
    decoration->next = tbki_cursor_u8(in);
    decoration->flags = tbki_cursor_u8(in);
    for (size_t slot = 0; slot < TBK_DECORATION_SLOTS; slot++) {
        decoration->x[slot] = (int16_t)tbki_cursor_u16(in);
    }
    for (size_t slot = 0; slot < TBK_DECORATION_SLOTS; slot++) {
        decoration->y[slot] = (int16_t)tbki_cursor_u16(in);
    }
}

tbk_decorations *tbk_dec_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                              tbk_error *error)
{
    tbki_cursor in = {.bytes = bytes};
    tbk_decorations counts = read_counts(&in);
    tbk_decorations *all = tbki_cursor_check(&in, path, "the decorations", error)
                               ? tbki_result_create(sizeof *all, options, error)
                               : NULL;
    if (!all) {
        return NULL;
    }
    *all = counts;
    all->items = tbki_result_alloc(all, all->count, sizeof *all->items, error);
    all->shapes = tbki_result_alloc(all, all->shape_count, sizeof *all->shapes, error);
    if (!all->items || !all->shapes) {
        return tbki_result_finish(all, false);
    }
    tbki_cursor_seek(&in, 2);
    for (size_t i = 0; i < all->count; i++) {
        read_decoration(&in, &all->items[i]);
    }
    tbki_cursor_take(&in, 2);
    for (size_t i = 0; i < all->shape_count; i++) {
        all->shapes[i] = tbki_read_shape(&in);
    }
    return all;
}
