#include "tiled/xml_encoding.h"

#include "base/text.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

enum { NAME_SIZE = 64, MOST_GROWTH = 3 };

// Leaves `name` empty if the text declares no encoding.
static void find_declared(tbk_bytes text, char name[NAME_SIZE])
{
    const char *start = (const char *)text.data, *end = memchr(start, '>', text.size);
    bool declares =
        end && end - start > 5 && memcmp(start, "<?xml", 5) == 0 && tbki_is_space(start[5]);
    const char *at = declares ? memmem(start, (size_t)(end - start), "encoding", 8) : NULL;
    if (at) { // the '>' ends both scans
        at += 8;
        at += strspn(at, " \t\r\n=\"'");
        size_t length = strcspn(at, "\"'/>");
        memcpy(name, at, TBKI_MIN(length, (size_t)NAME_SIZE - 1));
    }
}

// Null for UTF-8. A byte order mark counts for more than the declaration.
static const char *encoding_of(tbk_bytes text, char declared[NAME_SIZE])
{
    if (text.size >= 2 && (text.data[0] == 0xFF || text.data[1] == 0)) {
        return "UTF-16LE";
    }
    if (text.size >= 2 && text.data[0] == 0xFE) {
        return "UTF-16BE";
    }
    find_declared(text, declared);
    // Python writes "utf8", and .NET "utf-16" over text that is then saved as UTF-8.
    bool is_unicode = tbki_lower(declared[0]) == 'u' && tbki_lower(declared[1]) == 't';
    return declared[0] && !is_unicode ? declared : NULL;
}

// Returns 0, or the `errno` of what stopped it. The text is then what came before.
static int convert(iconv_t converter, tbk_bytes *text, tbki_arena *arena)
{
    size_t left = text->size, room = TBKI_MIN(left * MOST_GROWTH, (size_t)INT32_MAX);
    char *in = (char *)text->data, *start = tbki_arena_alloc(arena, room, 1), *out = start;
    if (!start) {
        return ENOMEM;
    }
    bool ok = iconv(converter, &in, &left, &out, &room) != (size_t)-1 &&
              iconv(converter, NULL, NULL, &out, &room) != (size_t)-1;
    *text = (tbk_bytes){(const uint8_t *)start, (size_t)(out - start)};
    return ok ? 0 : errno;
}

bool tbki_xml_to_utf8(tbki_lines *lines, tbki_arena *arena, tbk_error *error)
{
    char declared[NAME_SIZE] = "";
    const char *encoding = encoding_of(lines->text, declared);
    if (!encoding) {
        return true;
    }
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return errno == ENOMEM ? tbki_fail_memory(error)
                               : tbki_fail(error, TBK_ERROR_INVALID, tbki_lines_place(lines, 0),
                                           "unknown encoding \"%s\"", encoding);
    }
    int fault = convert(converter, &lines->text, arena);
    iconv_close(converter);
    if (fault == ENOMEM) {
        return tbki_fail_memory(error);
    }
    if (fault == E2BIG) {
        return tbki_fail(error, TBK_ERROR_LIMIT, tbki_in_file(lines->file),
                         "the text grows too large as UTF-8");
    }
    return fault == 0 ||
           tbki_fail(error, TBK_ERROR_INVALID, tbki_lines_place(lines, lines->text.size),
                     "the text is not %s", encoding);
}
