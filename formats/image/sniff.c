#include "image/sniff.h"

#include "base/path.h"

#include <string.h>

// In a pattern, '?' stands for any byte.
#define PATTERN(text) text, sizeof(text) - 1

static const struct {
    const char *extension, *other_extension;
    const char *pattern;
    size_t size;
} formats[] = {
    {".png", ".apng", PATTERN("\x89PNG\r\n\x1A\n")},
    {".jpg", ".jpeg", PATTERN("\xFF\xD8\xFF")},
    {".gif", ".gif", PATTERN("GIF87a")},
    {".gif", ".gif", PATTERN("GIF89a")},
    {".bmp", ".dib", PATTERN("BM?????????????\0\0\0")},
    {".webp", ".webp", PATTERN("RIFF????WEBPVP8")},
    {".tif", ".tiff", PATTERN("II*\0")},
    {".tif", ".tiff", PATTERN("MM\0*")},
    {".qoi", ".qoi", PATTERN("qoif\0")},
    {".aseprite", ".ase", PATTERN("????\xE0\xA5???????\0")},
    {".svg", ".svg", PATTERN("<svg")},
};

// SVG may start with a declaration, comments and a DOCTYPE.
static tbk_bytes past_xml_prolog(tbk_bytes bytes)
{
    while (bytes.size > 1 && bytes.data[0] == '<' &&
           (bytes.data[1] == '?' || bytes.data[1] == '!')) {
        const uint8_t *next = memchr(bytes.data + 1, '<', bytes.size - 1);
        bytes = (tbk_bytes){next, next ? bytes.size - (size_t)(next - bytes.data) : 0};
    }
    return bytes;
}

const char *tbki_sniff_image(tbk_bytes bytes)
{
    for (size_t i = 0; i < TBKI_COUNT(formats); i++) {
        const uint8_t *pattern = (const uint8_t *)formats[i].pattern;
        tbk_bytes start = pattern[0] == '<' ? past_xml_prolog(bytes) : bytes;
        size_t at = 0;
        while (at < formats[i].size && at < start.size &&
               (pattern[at] == '?' || pattern[at] == start.data[at])) {
            at++;
        }
        if (at == formats[i].size) {
            return formats[i].extension;
        }
    }
    return NULL;
}

bool tbki_path_is_image(const char *path)
{
    for (size_t i = 0; i < TBKI_COUNT(formats); i++) {
        if (tbki_path_has_extension(path, formats[i].extension) ||
            tbki_path_has_extension(path, formats[i].other_extension)) {
            return true;
        }
    }
    return false;
}
