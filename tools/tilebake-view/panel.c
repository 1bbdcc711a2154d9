#include "tilebake-view/panel.h"

#include "base/number.h"

#include <stdio.h>
#include <string.h>
#include <tilebake/render.h>

enum { PADDING = 6, LINE_HEIGHT = TBK_LABEL_HEIGHT + 3, TAB_STOP = 110, MOST_PROPERTIES = 24 };
enum { LARGE_WINDOW = 1400 }; // points across, from which text is doubled

void text_add(tbki_buffer *text, const char *format, ...)
{
    char added[sizeof(tbk_error)];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): started on the line above
    vsnprintf(added, sizeof added, format, arguments);
    va_end(arguments);
    tbki_buffer_append_text(text, added);
}

static void add_value(tbki_buffer *text, const tbk_property *property)
{
    char number[TBKI_NUMBER_SIZE];
    tbk_color color = property->color;
    switch (property->type) {
    case TBK_PROPERTY_INT:
    case TBK_PROPERTY_OBJECT:
        text_add(text, "%lld", (long long)property->integer);
        break;
    case TBK_PROPERTY_FLOAT:
        tbki_format_real(number, property->number);
        text_add(text, "%s", number);
        break;
    case TBK_PROPERTY_BOOL:
        text_add(text, "%s", property->boolean ? "true" : "false");
        break;
    case TBK_PROPERTY_COLOR:
        text_add(text, color.set ? "#%02x%02x%02x%02x" : "none", color.a, color.r, color.g,
                 color.b);
        break;
    case TBK_PROPERTY_CLASS:
    case TBK_PROPERTY_LIST:
        text_add(text, "%s", property->custom_type);
        break;
    default:
        text_add(text, "%.200s", property->string);
    }
}

static void add_properties(tbki_buffer *text, const tbk_properties *properties, int depth)
{
    for (size_t i = 0; i < properties->count && i < MOST_PROPERTIES; i++) {
        const tbk_property *property = properties->items[i];
        text_add(text, "%*s%s: ", 2 * depth, "", property->name);
        add_value(text, property);
        text_add(text, "\n");
        if (property->type == TBK_PROPERTY_CLASS || property->type == TBK_PROPERTY_LIST) {
            add_properties(text, &property->members, depth + 1);
        }
    }
    if (properties->count > MOST_PROPERTIES) {
        text_add(text, "%*sand %zu more\n", 2 * depth, "", properties->count - MOST_PROPERTIES);
    }
}

void text_add_properties(tbki_buffer *text, const tbk_properties *properties)
{
    add_properties(text, properties, 1);
}

typedef struct pen {
    painter *painter; // null to measure
    tbk_point at;
    double scale;
} pen;

static void fill_stroke(void *user, tbk_rect rect)
{
    const pen *self = user;
    tbk_box stroke = {self->at.x + rect.x * self->scale, self->at.y + rect.y * self->scale,
                      rect.width * self->scale, rect.height * self->scale};
    paint_box(self->painter, stroke, (tbk_rgba){236, 238, 242, 255});
}

void paint_label(painter *brush, tbk_point corner, const char *text)
{
    pen start = {brush, {tbki_round(corner.x) + 1, tbki_round(corner.y)}, 1};
    tbk_box patch = {start.at.x - 1, start.at.y, tbk_label(text, NULL, NULL) + 1, TBK_LABEL_HEIGHT};
    paint_box(brush, patch, (tbk_rgba){0, 0, 0, 160});
    tbk_label(text, fill_stroke, &start);
}

// Sets the lines letter by letter, and returns the size that they take.
static tbk_point set_lines(pen start, const char *text, double room)
{
    tbk_point at = {0}, size = {0};
    for (; *text; text++) {
        const char letter[] = {*text, 0};
        bool continues_character = (*text & 0xC0) == 0x80;
        double width = tbk_label(letter, NULL, NULL) * start.scale;
        if (*text == '\n' || at.x + width > room) {
            at = (tbk_point){0, at.y + LINE_HEIGHT * start.scale};
        }
        if (*text == '\t') {
            at.x = tbki_max(at.x, TAB_STOP * start.scale);
        } else if (*text != '\n' && !continues_character) {
            pen here = {start.painter, {start.at.x + at.x, start.at.y + at.y}, start.scale};
            tbk_label(letter, here.painter ? fill_stroke : NULL, &here);
            at.x += width;
            size = (tbk_point){tbki_max(size.x, at.x), at.y + TBK_LABEL_HEIGHT * start.scale};
        }
    }
    return size;
}

static double inside(double start, double length, double screen)
{
    return tbki_round(tbki_max(tbki_min(start, screen - length - PANEL_GAP), PANEL_GAP));
}

tbk_box paint_panel(painter *brush, tbk_point corner, tbki_buffer *text, tbk_rgba color)
{
    const char *lines = tbki_buffer_text(text);
    tbk_box patch = {corner.x, corner.y, 0, 0};
    if (lines && lines[0]) {
        double room = brush->width - 2 * (PANEL_GAP + PADDING);
        double scale = brush->width >= LARGE_WINDOW ? 2 : 1;
        tbk_point size = set_lines((pen){.scale = scale}, lines, room);
        patch = tbki_box_grow((tbk_box){0, 0, size.x, size.y}, PADDING, PADDING);
        patch.x = inside(corner.x, patch.width, brush->width);
        patch.y = inside(corner.y, patch.height, brush->height);
        paint_box(brush, patch, color);
        set_lines((pen){brush, {patch.x + PADDING, patch.y + PADDING}, scale}, lines, room);
    }
    tbki_buffer_free(text);
    return patch;
}
