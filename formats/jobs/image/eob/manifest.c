// The manifest of an extracted folder. Version 1, in which a palette is six hex digits a colour:
//
//     {"version": 1,
//      "members": [{"name": "A.CPS", "crc32": 123, "stem": "A.CPS", "palette": 0}],
//      "palettes": ["000000ffffff"]}
#include "base/names.h"
#include "base/text.h"
#include "jobs/image/eob/folder.h"
#include "json/emit.h"
#include "json/parse.h"

#include <stdio.h>

enum { VERSION = 1, COLOR_DIGITS = 6 };

// ---- Reading

typedef struct manifest_reader {
    tbki_json json;
    tbki_table *records;
    tbki_buffer palettes; // pointers
    tbk_error *error;
} manifest_reader;

static bool refuse(manifest_reader *reader, const cJSON *value, const char *what)
{
    return tbki_fail(reader->error, TBK_ERROR_INVALID, tbki_json_place(&reader->json, value),
                     "this is not %s as `eob extract` writes it", what);
}

// The member's value if it is a whole number below `limit`, and otherwise -1.
static int64_t number_below(const cJSON *object, const char *key, int64_t limit)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    double number = cJSON_IsNumber(value) ? value->valuedouble : -1;
    bool fits = number >= 0 && number < (double)limit && number == (double)(int64_t)number;
    return fits ? (int64_t)number : -1;
}

static bool read_palette(manifest_reader *reader, const cJSON *item)
{
    const char *text = cJSON_IsString(item) ? item->valuestring : "";
    size_t length = strlen(text);
    tbk_palette palette = {.count = (uint32_t)(length / COLOR_DIGITS)};
    if (length == 0 || length % COLOR_DIGITS ||
        length / COLOR_DIGITS > TBKI_COUNT(palette.colors) ||
        strspn(text, "0123456789abcdef") != length) {
        return refuse(reader, item, "a palette");
    }
    for (size_t i = 0; i < palette.count; i++) {
        uint8_t rgb[3];
        for (size_t channel = 0; channel < 3; channel++, text += 2) {
            rgb[channel] = (uint8_t)(tbki_hex_digit(text[0]) * 16 + tbki_hex_digit(text[1]));
        }
        palette.colors[i] = (tbk_rgba){rgb[0], rgb[1], rgb[2], 255};
    }
    const tbk_palette *kept = tbki_arena_copy(reader->records->arena, &palette, 1, sizeof palette);
    return (kept && tbki_buffer_append(&reader->palettes, &kept, sizeof kept)) ||
           tbki_fail_memory(reader->error);
}

// Null unless it is a name that extracting could have given.
static const char *plain_name(const cJSON *object, const char *key)
{
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return name && name[0] && name[0] != '.' && strlen(name) < 200 && !strpbrk(name, "/\\:") ? name
                                                                                             : NULL;
}

static bool read_record(manifest_reader *reader, const cJSON *item)
{
    tbki_arena *arena = reader->records->arena;
    const tbk_palette *const *palettes = (const tbk_palette *const *)reader->palettes.data;
    const char *name = plain_name(item, "name");
    const char *stem = plain_name(item, "stem");
    int64_t checksum = number_below(item, "crc32", (int64_t)UINT32_MAX + 1);
    int64_t palette =
        number_below(item, "palette", (int64_t)(reader->palettes.size / sizeof *palettes));
    if (!name || !stem || checksum < 0 ||
        (palette < 0 && cJSON_GetObjectItemCaseSensitive(item, "palette"))) {
        return refuse(reader, item, "a member");
    }
    tbki_eob_record record = {tbki_arena_text(arena, name), (uint32_t)checksum,
                              tbki_arena_text(arena, stem), palette < 0 ? NULL : palettes[palette]};
    tbki_entry *entry = tbki_table_put_text(reader->records, tbki_folded(arena, stem));
    if (entry) {
        entry->pointer = tbki_arena_copy(arena, &record, 1, sizeof record);
    }
    return !arena->failed || tbki_fail_memory(reader->error);
}

static bool read_list(manifest_reader *reader, const char *key,
                      bool (*read_item)(manifest_reader *, const cJSON *))
{
    const cJSON *list = cJSON_GetObjectItemCaseSensitive(reader->json.root, key);
    bool ok = cJSON_IsArray(list) || refuse(reader, reader->json.root, "a manifest");
    for (const cJSON *item = ok ? list->child : NULL; ok && item; item = item->next) {
        ok = read_item(reader, item);
    }
    return ok;
}

bool tbki_eob_manifest_read(tbk_bytes text, const char *path, tbki_table *records,
                            const tbk_options *options, tbk_error *error)
{
    manifest_reader reader = {
        .records = records, .palettes = tbki_buffer_start(options), .error = error};
    bool ok = tbki_json_parse(&reader.json, text, path, NULL, options, error);
    int64_t version = ok ? number_below(reader.json.root, "version", INT32_MAX) : 0;
    if (version > VERSION) {
        ok = tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(path),
                       "this folder was extracted by a later release of tilebake");
    }
    ok = ok && (version > 0 || refuse(&reader, reader.json.root, "a manifest")) &&
         read_list(&reader, "palettes", read_palette) && read_list(&reader, "members", read_record);
    tbki_buffer_free(&reader.palettes);
    tbki_json_free(&reader.json);
    return ok;
}

// ---- Writing

// The palette's entry, which holds its number from 1. Null if memory ran out.
static tbki_entry *intern_palette(tbki_table *palettes, const tbk_palette *palette)
{
    tbki_entry *entry =
        tbki_table_put(palettes, palette->colors, palette->count * sizeof *palette->colors);
    if (entry && !entry->number) {
        entry->number = palettes->count;
    }
    return entry;
}

static void write_record(tbki_json_emitter *json, const tbki_eob_record *record,
                         tbki_table *palettes)
{
    tbki_json_begin_object(json);
    tbki_json_string(tbki_json_key(json, "name"), record->name);
    tbki_json_int(tbki_json_key(json, "crc32"), record->checksum);
    tbki_json_string(tbki_json_key(json, "stem"), record->stem);
    const tbki_entry *palette = record->palette ? intern_palette(palettes, record->palette) : NULL;
    if (palette) {
        tbki_json_int(tbki_json_key(json, "palette"), (int64_t)palette->number - 1);
    }
    tbki_json_end_object(json);
}

static void write_palette(tbki_json_emitter *json, const tbki_entry *palette)
{
    char text[256 * COLOR_DIGITS + 1] = "";
    const tbk_rgba *colors = (const tbk_rgba *)palette->key;
    for (size_t i = 0; i < palette->key_size / sizeof *colors; i++) {
        snprintf(text + i * COLOR_DIGITS, COLOR_DIGITS + 1, "%02x%02x%02x", colors[i].r,
                 colors[i].g, colors[i].b);
    }
    tbki_json_string(json, text);
}

bool tbki_eob_manifest_write(void *records, const char *path, tbk_sink sink, tbk_error *error)
{
    (void)path;
    tbki_table *table = records;
    tbki_table palettes = {.arena = table->arena};
    tbki_writer out;
    tbki_writer_start(&out, sink, error);
    tbki_json_emitter json = {.out = &out, .style = TBKI_JSON_INDENTED};
    tbki_json_begin_object(&json);
    tbki_json_int(tbki_json_key(&json, "version"), VERSION);
    tbki_json_begin_array(tbki_json_key(&json, "members"));
    for (const tbki_entry *entry = table->first; entry; entry = entry->next) {
        write_record(&json, entry->pointer, &palettes);
    }
    tbki_json_end_array(&json);
    tbki_json_begin_array(tbki_json_key(&json, "palettes"));
    for (const tbki_entry *entry = palettes.first; entry; entry = entry->next) {
        write_palette(&json, entry);
    }
    tbki_json_end_array(&json);
    tbki_json_end_object(&json);
    return tbki_writer_flush(&out) && (!table->arena->failed || tbki_fail_memory(error));
}
