#include "atlas/descriptors.h"

#include "base/number.h"
#include "base/path.h"
#include "json/emit.h"

static void write_size(tbki_json_emitter *json, const char *key, int32_t width, int32_t height)
{
    tbki_json_begin_object(tbki_json_key(json, key));
    tbki_json_int(tbki_json_key(json, "w"), width);
    tbki_json_int(tbki_json_key(json, "h"), height);
    tbki_json_end_object(json);
}

static void write_rect(tbki_json_emitter *json, const char *key, tbk_rect rect)
{
    tbki_json_begin_object(tbki_json_key(json, key));
    tbki_json_int(tbki_json_key(json, "x"), rect.x);
    tbki_json_int(tbki_json_key(json, "y"), rect.y);
    tbki_json_int(tbki_json_key(json, "w"), rect.width);
    tbki_json_int(tbki_json_key(json, "h"), rect.height);
    tbki_json_end_object(json);
}

bool tbki_write_texture_packer(void *texture, const char *path, tbk_sink sink, tbk_error *error)
{
    (void)path;
    const tbki_texture *page = texture;
    tbki_writer out;
    tbki_writer_start(&out, sink, error);
    tbki_json_emitter *json = &(tbki_json_emitter){.out = &out};
    tbki_json_begin_object(json);
    tbki_json_begin_object(tbki_json_key(json, "frames"));
    for (const tbki_region *region = page->regions; region; region = region->next) {
        tbk_rect frame = region->frame;
        tbki_json_begin_object(tbki_json_key(json, region->name));
        write_rect(json, "frame", frame);
        tbki_json_bool(tbki_json_key(json, "rotated"), false);
        tbki_json_bool(tbki_json_key(json, "trimmed"), false);
        write_rect(json, "spriteSourceSize", (tbk_rect){0, 0, frame.width, frame.height});
        write_size(json, "sourceSize", frame.width, frame.height);
        tbki_json_end_object(json);
    }
    tbki_json_end_object(json);
    tbki_json_begin_object(tbki_json_key(json, "meta"));
    tbki_json_string(tbki_json_key(json, "app"), "tilebake");
    tbki_json_string(tbki_json_key(json, "image"), tbki_path_name(page->name));
    tbki_json_string(tbki_json_key(json, "format"), "RGBA8888");
    write_size(json, "size", page->image->width, page->image->height);
    tbki_json_string(tbki_json_key(json, "scale"), "1");
    tbki_json_end_object(json);
    tbki_json_end_object(json);
    tbki_write_char(&out, '\n');
    return tbki_writer_flush(&out);
}

// libGDX has no escapes, and takes a line with a colon for a field.
static void write_name_line(tbki_writer *out, const char *name)
{
    for (const char *at = name; *at; at++) {
        bool is_plain = (unsigned char)*at >= ' ' && *at != ':';
        tbki_write(out, is_plain ? at : "_", 1);
    }
    tbki_write_char(out, '\n');
}

static void write_pair(tbki_writer *out, const char *label, int32_t first, int32_t second)
{
    tbki_write_text(out, label);
    tbki_write_int(out, first);
    tbki_write_text(out, ", ");
    tbki_write_int(out, second);
    tbki_write_char(out, '\n');
}

// In the older of libGDX's two forms.
bool tbki_write_libgdx(void *packing, const char *path, tbk_sink sink, tbk_error *error)
{
    (void)path;
    const tbki_buffer *textures = &((const tbki_packing *)packing)->textures;
    tbki_writer out;
    tbki_writer_start(&out, sink, error);
    for (size_t i = 0; i < TBKI_ITEM_COUNT(*textures); i++) {
        const tbki_texture *page = TBKI_ITEMS(tbki_texture, *textures)[i];
        tbki_write_text(&out, i > 0 ? "\n" : "");
        write_name_line(&out, page->name);
        write_pair(&out, "size: ", page->image->width, page->image->height);
        tbki_write_text(&out, "format: RGBA8888\nfilter: Nearest, Nearest\nrepeat: none\n");
        for (const tbki_region *region = page->regions; region; region = region->next) {
            write_name_line(&out, region->name);
            tbki_write_text(&out, "  rotate: false\n");
            write_pair(&out, "  xy: ", region->frame.x, region->frame.y);
            write_pair(&out, "  size: ", region->frame.width, region->frame.height);
            write_pair(&out, "  orig: ", region->frame.width, region->frame.height);
            tbki_write_text(&out, "  offset: 0, 0\n  index: -1\n");
        }
    }
    return tbki_writer_flush(&out);
}

static void write_new_gids(tbki_json_emitter *json, const tbki_packing *packing)
{
    tbki_piece **pieces = TBKI_ITEMS(tbki_piece, packing->pieces);
    size_t at = 0;
    for (size_t i = 0; i < TBKI_ITEM_COUNT(packing->sources); i++) {
        const tbki_source *source = TBKI_ITEMS(tbki_source, packing->sources)[i];
        tbki_json_begin_object(json);
        tbki_json_string(tbki_json_key(json, "name"), source->moved->name);
        tbki_json_begin_object(tbki_json_key(json, "gids"));
        for (; at < TBKI_ITEM_COUNT(packing->pieces) && pieces[at]->source == source; at++) {
            char id[TBKI_NUMBER_SIZE];
            tbki_format_int(id, pieces[at]->id);
            tbki_json_int(tbki_json_key(json, id), tbki_piece_gid(pieces[at]));
        }
        tbki_json_end_object(json);
        tbki_json_end_object(json);
    }
}

static void write_old_tilesets(tbki_json_emitter *json, const tbki_packing *packing,
                               const tbk_map *map)
{
    for (size_t i = 0; i < map->tilesets.count; i++) {
        const tbk_tileset_ref *ref = map->tilesets.items[i];
        const tbki_source *source = tbki_packing_source(packing, ref->tileset);
        if (source) {
            tbki_json_begin_object(json);
            tbki_json_int(tbki_json_key(json, "firstgid"), ref->first_gid);
            tbki_json_int(tbki_json_key(json, "tileset"), (int64_t)source->index);
            tbki_json_end_object(json);
        }
    }
}

bool tbki_write_id_table(void *table, const char *path, tbk_sink sink, tbk_error *error)
{
    (void)path;
    const tbki_id_table *ids = table;
    tbki_writer out;
    tbki_writer_start(&out, sink, error);
    tbki_json_emitter *json = &(tbki_json_emitter){.out = &out};
    tbki_json_begin_object(json);
    tbki_json_string(tbki_json_key(json, "type"), "tilebake-ids");
    tbki_json_int(tbki_json_key(json, "version"), 1);
    tbki_json_begin_array(tbki_json_key(json, "tilesets"));
    write_new_gids(json, ids->packing);
    tbki_json_end_array(json);
    tbki_json_begin_object(tbki_json_key(json, "maps"));
    for (size_t i = 0; i < ids->map_count; i++) {
        tbki_json_begin_array(tbki_json_key(json, ids->map_names[i]));
        write_old_tilesets(json, ids->packing, ids->maps[i]);
        tbki_json_end_array(json);
    }
    tbki_json_end_object(json);
    tbki_json_end_object(json);
    tbki_write_char(&out, '\n');
    return tbki_writer_flush(&out);
}
