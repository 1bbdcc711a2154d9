// Text over the art.
#ifndef VIEW_PANEL_H
#define VIEW_PANEL_H

#include "tilebake-view/painter.h"

#include <tilebake/property.h>

enum { PANEL_GAP = 8 }; // points between a panel and the window's edge

#define PANEL_DARK ((tbk_rgba){16, 18, 24, 224})
#define PANEL_RED ((tbk_rgba){128, 16, 24, 240})

// Both add to the lines in `text`. A tab leads to a second column.
void text_add(tbki_buffer *text, const char *format, ...) TBKI_PRINTF(2);
void text_add_properties(tbki_buffer *text, const tbk_properties *properties);

// One short line, on a dark patch.
void paint_label(painter *brush, tbk_point corner, const char *text);

// Lines on a patch with its top left at `corner`, moved and wrapped as needed to stay in the
// window. Frees `text`, and returns the patch.
tbk_box paint_panel(painter *brush, tbk_point corner, tbki_buffer *text, tbk_rgba color);

#endif
