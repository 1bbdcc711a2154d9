// The colours of the forms that are not VGA.
#ifndef TBKI_WESTWOOD_COLORS_H
#define TBKI_WESTWOOD_COLORS_H

#include <tilebake/westwood.h>

enum { TBKI_AMIGA_PLANES = 5, TBKI_AMIGA_COLORS = 32, TBKI_EGA_COLORS = 16 };

// A big-endian 0RGB word.
tbk_rgba tbki_amiga_color(const uint8_t *word);

// Eight pixels from one byte of each plane. The planes lie `stride` bytes apart.
void tbki_amiga_pixels(const uint8_t *planes, size_t stride, uint8_t pixels[8]);

// What the first game's EGA art looks like. The 16 colours repeat, as only a low nibble counts.
tbk_palette tbki_ega_palette(void);

#endif
