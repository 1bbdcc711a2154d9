#include "base/lines.h"

#include <string.h>

size_t tbki_bom_size(tbk_bytes text)
{
    return text.size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static size_t count_breaks(const uint8_t *from, const uint8_t *to, const uint8_t **line_start)
{
    size_t count = 0;
    while (from < to && (from = memchr(from, '\n', (size_t)(to - from)))) {
        *line_start = ++from;
        count++;
    }
    return count;
}

static size_t count_characters(const uint8_t *from, const uint8_t *to)
{
    size_t count = 0;
    for (; from < to; from++) {
        count += (*from & 0xC0) != 0x80;
    }
    return count;
}

tbki_place tbki_lines_place(tbki_lines *lines, size_t offset)
{
    if (!lines->text.data) {
        return (tbki_place){.file = lines->file, .line = 1, .column = 1};
    }
    bool has_bom = tbki_bom_size(lines->text);
    const uint8_t *text = lines->text.data;
    const uint8_t *from = text + lines->offset;
    const uint8_t *to = text + TBKI_MIN(offset, lines->text.size);
    const uint8_t *line_start = NULL;
    if (to >= from) {
        lines->breaks += count_breaks(from, to, &line_start);
        lines->column = line_start ? count_characters(line_start, to)
                                   : lines->column + count_characters(from, to);
    } else {
        size_t breaks = count_breaks(to, from, &line_start);
        const uint8_t *before = breaks ? memrchr(text, '\n', (size_t)(to - text)) : NULL;
        lines->breaks -= breaks;
        lines->column = breaks ? count_characters(before ? before + 1 : text, to)
                               : lines->column - count_characters(to, from);
    }
    lines->offset = (size_t)(to - text);
    bool after_bom = has_bom && lines->breaks == 0 && lines->column > 0;
    return (tbki_place){.file = lines->file,
                        .line = (uint32_t)(lines->breaks + 1),
                        .column = (uint32_t)(lines->column + !after_bom)};
}

bool tbki_mentions(tbk_bytes text, const char *word)
{
    return memmem(text.data, text.size, word, strlen(word)) != NULL;
}
