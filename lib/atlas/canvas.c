#include "atlas/canvas.h"

#include <string.h>
#include <tilebake/map.h>

// Transparent white, as tile-extruder leaves between tiles.
static const tbk_rgba gap_color = {255, 255, 255, 0};

bool tbki_check_border(int32_t border, tbk_error *error)
{
    return (border >= 0 && border <= TBK_MAX_BORDER) ||
           tbki_fail(error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE,
                     "a border must be from 0 to %d pixels, not %d", TBK_MAX_BORDER, border);
}

// Finds the palette that all of the sprites' palettes are the start of.
static bool find_shared_palette(const tbk_sprite *sprites, size_t count, tbk_palette *shared)
{
    shared->count = 0;
    for (size_t i = 0; i < count; i++) {
        const tbk_palette *own = &sprites[i].image->palette;
        uint32_t common = TBKI_MIN(own->count, shared->count);
        if (!sprites[i].image->indices ||
            memcmp(own->colors, shared->colors, common * sizeof(tbk_rgba)) != 0) {
            return false;
        }
        if (own->count > shared->count) {
            *shared = *own;
        }
    }
    return count > 0;
}

static int last_unused_index(const tbk_sprite *sprites, size_t count)
{
    bool used[256] = {0};
    for (const tbk_sprite *sprite = sprites; sprite < sprites + count; sprite++) {
        tbk_rect area = sprite->area;
        for (int32_t y = area.y; y < area.y + area.height; y++) {
            const uint8_t *row = sprite->image->indices + (size_t)y * (size_t)sprite->image->width;
            for (int32_t x = area.x; x < area.x + area.width; x++) {
                used[row[x]] = true;
            }
        }
    }
    int index = 255;
    while (index >= 0 && used[index]) {
        index--;
    }
    return index;
}

// Finds or makes a transparent entry without moving a colour. -1 if all 256 show and are in use.
static int transparent_index(tbk_palette *palette, const tbk_sprite *sprites, size_t count)
{
    for (uint32_t i = 0; i < palette->count; i++) {
        if (palette->colors[i].a == 0) {
            return (int)i;
        }
    }
    if (palette->count < TBKI_COUNT(palette->colors)) {
        palette->colors[palette->count] = gap_color;
        return (int)palette->count++;
    }
    int index = last_unused_index(sprites, count);
    if (index >= 0) {
        palette->colors[index].a = 0;
    }
    return index;
}

tbk_image *tbki_canvas_create(int64_t width, int64_t height, const tbk_sprite *sprites,
                              size_t count, bool gaps, const tbk_options *options, tbk_error *error)
{
    if (width > INT32_MAX || height > INT32_MAX) {
        tbki_fail(error, TBK_ERROR_LIMIT, TBKI_NOWHERE,
                  "a picture of %lldx%lld pixels is too large", (long long)width,
                  (long long)height);
        return NULL;
    }
    tbk_palette palette;
    bool indexed = find_shared_palette(sprites, count, &palette);
    int gap_index = indexed && gaps ? transparent_index(&palette, sprites, count) : 0;
    tbk_image *canvas =
        tbk_image_create((int32_t)width, (int32_t)height,
                         indexed && gap_index >= 0 ? &palette : NULL, options, error);
    size_t size = (size_t)(width * height);
    if (canvas && gaps && canvas->indices) {
        memset(canvas->indices, gap_index, size);
    }
    for (size_t i = 0; canvas && gaps && canvas->pixels && i < size; i++) {
        canvas->pixels[i] = gap_color;
    }
    return canvas;
}

static size_t pixel_size(const tbk_image *image)
{
    return image->indices ? 1 : sizeof(tbk_rgba);
}

static uint8_t *pixel_address(const tbk_image *image, int32_t x, int32_t y)
{
    size_t at = (size_t)y * (size_t)image->width + (size_t)x;
    return image->indices ? image->indices + at : (uint8_t *)(image->pixels + at);
}

void tbki_canvas_put(tbk_image *canvas, const tbk_sprite *sprite, int32_t border)
{
    tbk_rect frame = sprite->frame;
    int32_t right = frame.x + frame.width - 1, bottom = frame.y + frame.height - 1;
    tbk_image_blit(canvas, frame.x, frame.y, sprite->image, sprite->area, 0);

    size_t size = pixel_size(canvas);
    for (int32_t y = frame.y; y <= bottom; y++) {
        for (int32_t i = 1; i <= border; i++) {
            memcpy(pixel_address(canvas, frame.x - i, y), pixel_address(canvas, frame.x, y), size);
            memcpy(pixel_address(canvas, right + i, y), pixel_address(canvas, right, y), size);
        }
    }
    int32_t left = frame.x - border;
    size *= (size_t)frame.width + 2 * (size_t)border;
    for (int32_t i = 1; i <= border; i++) {
        memcpy(pixel_address(canvas, left, frame.y - i), pixel_address(canvas, left, frame.y),
               size);
        memcpy(pixel_address(canvas, left, bottom + i), pixel_address(canvas, left, bottom), size);
    }
}

tbk_image *tbki_canvas_compose(int64_t width, int64_t height, const tbk_sprite *sprites,
                               size_t count, int32_t border, const tbk_options *options,
                               tbk_error *error)
{
    int64_t covered = 0;
    for (size_t i = 0; i < count; i++) {
        covered += ((int64_t)sprites[i].area.width + 2 * border) *
                   ((int64_t)sprites[i].area.height + 2 * border);
    }
    tbk_image *canvas =
        tbki_canvas_create(width, height, sprites, count, covered < width * height, options, error);
    for (size_t i = 0; canvas && i < count; i++) {
        tbki_canvas_put(canvas, &sprites[i], border);
    }
    return canvas;
}

tbk_image *tbk_image_extrude(const tbk_image *image, tbk_rect area, int32_t border,
                             const tbk_options *options, tbk_error *error)
{
    if (!tbki_check_border(border, error)) {
        return NULL;
    }
    tbk_sprite sprite = {
        .image = image, .area = area, .frame = {border, border, area.width, area.height}};
    return tbki_canvas_compose((int64_t)area.width + 2 * border, (int64_t)area.height + 2 * border,
                               &sprite, 1, border, options, error);
}

bool tbki_area_is_empty(const tbk_image *image, tbk_rect area)
{
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            if (tbk_image_pixel(image, x, y).a != 0) {
                return false;
            }
        }
    }
    return true;
}

bool tbki_area_key(tbki_buffer *key, const tbk_image *image, tbk_rect area, uint32_t flips)
{
    bool turned = flips & TBK_FLIP_DIAGONAL;
    tbk_image view = {.width = turned ? area.height : area.width,
                      .height = turned ? area.width : area.height};
    size_t count = (size_t)area.width * (size_t)area.height;
    key->size = 0;
    if (!tbki_buffer_append(key, &view.width, sizeof view.width) ||
        !(view.pixels = tbki_buffer_extend(key, count * sizeof(tbk_rgba)))) {
        return false;
    }
    tbk_image_blit(&view, 0, 0, image, area, flips);
    for (size_t i = 0; i < count; i++) {
        view.pixels[i] = view.pixels[i].a ? view.pixels[i] : (tbk_rgba){0};
    }
    return true;
}
