// GIMP's palettes: a heading, and then a line of red, green, blue and a name for each colour.
#include "base/lines.h"
#include "base/text.h"
#include "westwood/result.h"

#include <stdio.h>

typedef struct span {
    const char *at, *end;
} span;

static void skip_spaces(span *text)
{
    while (text->at < text->end && tbki_is_space(*text->at)) {
        text->at++;
    }
}

// Takes the next line off `text`, and returns it without its indentation.
static span take_line(span *text)
{
    span line = {text->at, text->at};
    while (line.end < text->end && *line.end != '\n' && *line.end != '\r') {
        line.end++;
    }
    text->at = line.end + (line.end < text->end);
    if (text->at < text->end && text->at[-1] == '\r' && text->at[0] == '\n') {
        text->at++;
    }
    skip_spaces(&line);
    return line;
}

// `word` is in lower case.
static bool starts_with(span line, const char *word)
{
    while (*word && line.at < line.end && tbki_lower(*line.at) == *word) {
        line.at++;
        word++;
    }
    return *word == '\0';
}

static bool take_channel(span *line, uint8_t *channel)
{
    skip_spaces(line);
    const char *start = line->at;
    unsigned value = 0;
    while (line->at < line->end && tbki_is_digit(*line->at) && value <= 255) {
        value = value * 10 + (unsigned)(*line->at++ - '0');
    }
    *channel = (uint8_t)value;
    return line->at > start && value <= 255 && (line->at == line->end || tbki_is_space(*line->at));
}

static bool add_color(tbk_palette *palette, span line, tbki_place place, tbk_error *error)
{
    tbk_rgba color = {.a = 255};
    if (!take_channel(&line, &color.r) || !take_channel(&line, &color.g) ||
        !take_channel(&line, &color.b)) {
        return tbki_fail(error, TBK_ERROR_INVALID, place,
                         "expected red, green and blue as whole numbers from 0 to 255, with "
                         "spaces between them");
    }
    if (palette->count == TBKI_COUNT(palette->colors)) {
        return tbki_fail(error, TBK_ERROR_UNSUPPORTED, place,
                         "the palette has more than 256 colours");
    }
    palette->colors[palette->count++] = color;
    return true;
}

bool tbk_gpl_read(tbk_bytes bytes, const char *path, tbk_palette *palette, tbk_error *error)
{
    const char *start = bytes.size ? (const char *)bytes.data : "";
    span text = {start + tbki_bom_size(bytes), start + bytes.size};
    tbki_place place = tbki_in_file(path);
    bool has_heading = false;
    *palette = (tbk_palette){0};
    while (text.at < text.end) {
        span line = take_line(&text);
        place.line++;
        if (line.at == line.end || *line.at == '#') {
            continue;
        }
        if (!has_heading) {
            has_heading = starts_with(line, "gimp palette");
            if (!has_heading) {
                break;
            }
        } else if (!starts_with(line, "name:") && !starts_with(line, "columns:") &&
                   !starts_with(line, "channels:") && !add_color(palette, line, place, error)) {
            return false;
        }
    }
    return palette->count > 0 ||
           tbki_fail(error, TBK_ERROR_INVALID, place, "%s",
                     has_heading ? "the palette has no colours"
                                 : "not a GIMP palette, which is UTF-8 text that starts with the "
                                   "line \"GIMP Palette\"");
}

tbk_bytes *tbk_gpl_write(const tbk_palette *palette, const char *name, const tbk_options *options,
                         tbk_error *error)
{
    char line[128];
    snprintf(line, sizeof line, "%s", name);
    tbki_make_printable(line);
    tbki_buffer out = tbki_buffer_start(options);
    tbki_buffer_append_text(&out, "GIMP Palette\nName: ");
    tbki_buffer_append_text(&out, line);
    tbki_buffer_append_text(&out, "\nColumns: 16\n#\n");
    for (uint32_t i = 0; i < palette->count; i++) {
        tbk_rgba color = palette->colors[i];
        snprintf(line, sizeof line, "%3d %3d %3d\tIndex %u\n", color.r, color.g, color.b, i);
        tbki_buffer_append_text(&out, line);
    }
    return tbki_result_from_buffer(&out, true, options, error);
}
