#include <tilebake/image.h>

tbk_rgba tbk_image_pixel(const tbk_image *image, int32_t x, int32_t y)
{
    size_t at = (size_t)y * (size_t)image->width + (size_t)x;
    return image->pixels ? image->pixels[at] : image->palette.colors[image->indices[at]];
}
