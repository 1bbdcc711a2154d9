// PAK archives: a directory of offsets and names, and then the members back to back.
#include "base/cursor.h"
#include "westwood/put.h"
#include "westwood/result.h"

#include <string.h>

enum { OFFSET_SIZE = 4, LONGEST_NAME = 255, MOST_MEMBERS = 65536 };

// The first offset is also the directory's length.
static bool find_directory(tbk_pak *pak, tbk_bytes bytes, const char *path, tbki_cursor *directory,
                           tbk_error *error)
{
    tbki_cursor little = {.bytes = bytes};
    tbki_cursor big = {.bytes = bytes, .big_endian = true};
    size_t size = tbki_cursor_u32(&little);
    if (size > bytes.size) {
        pak->big_endian = true;
        size = tbki_cursor_u32(&big);
    }
    if (little.failed || size > bytes.size || (size < OFFSET_SIZE && bytes.size > OFFSET_SIZE)) {
        return tbki_fail(error, TBK_ERROR_INVALID, tbki_at_offset(path, 0),
                         "not a PAK archive, or one that is cut short within its directory");
    }
    *directory = (tbki_cursor){.bytes = {bytes.data, TBKI_MAX(size, OFFSET_SIZE)},
                               .big_endian = pak->big_endian};
    return true;
}

// Stops at the closing word, which may hold anything.
static bool read_entries(tbki_cursor *directory, const char *path, tbki_buffer *entries,
                         tbk_error *error)
{
    for (size_t count = 0;; count++) {
        tbki_cursor next = *directory;
        uint32_t offset = tbki_cursor_u32(&next);
        size_t left = tbki_cursor_left(&next);
        const char *name = (const char *)next.bytes.data + next.at;
        if (offset == 0 || left == 0 || name[0] == '\0') {
            return !entries->failed || tbki_fail_memory(error);
        }
        size_t length = strnlen(name, left);
        if (length == left || length > LONGEST_NAME) {
            return tbki_fail(error, TBK_ERROR_INVALID, tbki_at_offset(path, next.at),
                             "not a PAK archive, or a damaged one: a member's name does not end");
        }
        if (count == MOST_MEMBERS) {
            return tbki_fail(error, TBK_ERROR_LIMIT, tbki_at_offset(path, next.at),
                             "the archive has more than %d members", MOST_MEMBERS);
        }
        tbk_pak_entry entry = {.name = name, .offset = offset};
        tbki_buffer_append(entries, &entry, sizeof entry);
        tbki_cursor_seek(directory, next.at + length + 1);
    }
}

// Members never overlap, so that a small archive cannot stand for a huge amount of data.
static void find_members(tbk_pak *pak, tbk_bytes bytes, size_t taken)
{
    for (size_t i = 0; i < pak->count; i++) {
        tbk_pak_entry *entry = &pak->entries[i];
        size_t end = i + 1 < pak->count ? entry[1].offset : bytes.size;
        entry->damaged = entry->offset < taken || end < entry->offset || end > bytes.size;
        if (!entry->damaged) {
            entry->bytes = (tbk_bytes){bytes.data + entry->offset, end - entry->offset};
            taken = end;
        }
    }
}

tbk_pak *tbk_pak_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                      tbk_error *error)
{
    tbk_pak *pak = tbki_result_create(sizeof *pak, options, error);
    tbki_buffer entries = tbki_buffer_start(options);
    tbki_cursor directory;
    bool ok = pak && find_directory(pak, bytes, path, &directory, error) &&
              read_entries(&directory, path, &entries, error);
    if (ok) {
        pak->entries = tbki_arena_copy(tbki_result_arena(pak), entries.data, entries.size, 1);
        pak->count = entries.size / sizeof *pak->entries;
        ok = pak->entries || tbki_fail_memory(error);
    }
    if (ok) {
        find_members(pak, bytes, directory.bytes.size);
        tbki_cursor closing = directory;
        pak->closes_with_size = tbki_cursor_u32(&closing) == bytes.size;
        size_t rest = pak->closes_with_size ? closing.at : directory.at;
        pak->closing = (tbk_bytes){bytes.data + rest, directory.bytes.size - rest};
    }
    tbki_buffer_free(&entries);
    return tbki_result_finish(pak, ok);
}

static void put_offset(tbki_buffer *out, const tbk_pak *pak, size_t offset)
{
    tbki_put_u32(out, pak->big_endian ? __builtin_bswap32((uint32_t)offset) : offset);
}

tbk_bytes *tbk_pak_write(const tbk_pak *pak, const tbk_options *options, tbk_error *error)
{
    size_t offset = (pak->closes_with_size ? OFFSET_SIZE : 0) + pak->closing.size;
    for (size_t i = 0; i < pak->count; i++) {
        size_t length = strlen(pak->entries[i].name);
        if (length == 0 || length > LONGEST_NAME || pak->entries[i].damaged) {
            tbki_fail(error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE,
                      "the member \"%s\" is damaged, or its name has not 1 to %d bytes",
                      pak->entries[i].name, LONGEST_NAME);
            return NULL;
        }
        offset += OFFSET_SIZE + length + 1;
    }
    tbki_buffer out = tbki_buffer_start(options);
    for (size_t i = 0; i < pak->count; i++) {
        put_offset(&out, pak, offset);
        tbki_buffer_append(&out, pak->entries[i].name, strlen(pak->entries[i].name) + 1);
        offset += pak->entries[i].bytes.size;
    }
    if (pak->closes_with_size) {
        put_offset(&out, pak, offset);
    }
    tbki_buffer_append(&out, pak->closing.data, pak->closing.size);
    bool ok = offset <= UINT32_MAX || tbki_fail(error, TBK_ERROR_LIMIT, TBKI_NOWHERE,
                                                "a PAK archive cannot hold more than 4 GiB");
    for (size_t i = 0; ok && i < pak->count; i++) {
        tbki_buffer_append(&out, pak->entries[i].bytes.data, pak->entries[i].bytes.size);
    }
    return tbki_result_from_buffer(&out, ok, options, error);
}
