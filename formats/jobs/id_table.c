#include "jobs/id_table.h"

#include "base/file.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "csv/table.h"
#include "map/gids.h"
#include "json/parse.h"

#include <string.h>
#include <tilebake/files.h>

static bool add_move(tbki_table *moves, uint32_t old, tbki_tile_move move, tbki_place place,
                     tbk_error *error)
{
    if ((old | move.id) & TBK_GID_FLAGS) {
        return tbki_fail(error, TBK_ERROR_INVALID, place, "a tile's id must be from 0 to %u",
                         ~TBK_GID_FLAGS);
    }
    tbki_entry *entry = tbki_table_put(moves, &old, sizeof old);
    const tbki_tile_move *known = entry ? entry->pointer : NULL;
    if (known && (known->id != move.id || known->tileset != move.tileset)) {
        return tbki_fail(error, TBK_ERROR_INVALID, place, "tile %u has been given id %u already",
                         old, known->id);
    }
    return (entry && (entry->pointer = tbki_arena_copy(moves->arena, &move, 1, sizeof move))) ||
           tbki_fail_memory(error);
}

static bool names_new_first(char *heading)
{
    tbki_fold_case(heading);
    const char *old = strstr(heading, "old");
    const char *now = strstr(heading, "new");
    return old && now && now < old;
}

static bool read_columns(tbki_id_moves *table, const tbk_options *options, tbk_error *error)
{
    tbk_options quiet = *options;
    quiet.listener.warning = NULL; // of a heading, which is welcome here
    tbki_csv_table rows;
    bool ok = tbki_csv_read_with_notes(&rows, table->path, 2, &quiet, error) &&
              (rows.width == 2 ||
               tbki_fail(error, TBK_ERROR_INVALID, tbki_in_file(table->path),
                         "an id table has two columns, the old id and the new, and this has %d",
                         rows.width));
    size_t old = names_new_first(rows.heading);
    const uint32_t *ids = (const uint32_t *)rows.cells.data;
    for (size_t i = 0; ok && i < 2 * (size_t)rows.height; i += 2) {
        ok = add_move(&table->moves, ids[i + old], (tbki_tile_move){ids[i + 1 - old]},
                      tbki_csv_place(&rows, i), error);
    }
    tbki_csv_free(&rows);
    return ok;
}

// ---- What `pack` writes: the new gid of each old tile, which is the same in all packed maps.

typedef struct packed_reader {
    tbki_id_moves *table;
    tbki_arena *arena;
    const tbk_options *options;
    tbk_error *error;
    tbki_json json;
    tbki_table first_gids; // of the atlases, to their references
    tbk_map atlases;
    tbki_gid_index index;
} packed_reader;

static bool refuse(packed_reader *in, const cJSON *value, const char *cause)
{
    return tbki_fail(in->error, TBK_ERROR_INVALID, tbki_json_place(&in->json, value), "%s", cause);
}

// A map is kept only if it has an atlas that the others lack.
static bool read_packed_map(packed_reader *in, const char *name)
{
    const char *path = tbki_path_resolve(in->arena, in->table->path, name);
    tbki_entry *kept = tbki_table_put_text(&in->table->maps, path);
    if (!kept || kept->pointer) {
        return kept || tbki_fail_memory(in->error);
    }
    tbk_options strict = *in->options;
    strict.references = TBK_REFERENCES_REQUIRED;
    if (!tbki_file_exists(path, &strict)) {
        return tbki_fail(in->error, TBK_ERROR_NOT_FOUND, tbki_in_file(in->table->path),
                         "the table must lie beside the packed maps, and %s is not there", name);
    }
    tbk_map *map = tbk_map_load(path, &strict, in->error);
    for (size_t i = 0; map && i < map->tilesets.count; i++) {
        tbk_tileset_ref *ref = map->tilesets.items[i];
        tbki_entry *atlas = tbki_table_put(&in->first_gids, &ref->first_gid, sizeof ref->first_gid);
        if (atlas && !atlas->pointer) {
            atlas->pointer = ref;
            kept->pointer = map;
        }
    }
    if (!kept->pointer) {
        tbk_map_free(map);
    }
    return map != NULL;
}

static bool find_atlases(packed_reader *in, const cJSON *maps)
{
    for (const cJSON *map = maps->child; map; map = map->next) {
        if (!read_packed_map(in, map->string)) {
            return false;
        }
    }
    tbk_tileset_ref **refs = tbki_arena_alloc(in->arena, in->first_gids.count, sizeof *refs);
    in->atlases.tilesets.items = refs;
    for (const tbki_entry *entry = in->first_gids.first; refs && entry; entry = entry->next) {
        refs[in->atlases.tilesets.count++] = entry->pointer;
    }
    return (!in->arena->failed && tbki_gid_index_build(&in->index, in->arena, &in->atlases)) ||
           tbki_fail_memory(in->error);
}

static bool read_gid(packed_reader *in, tbki_table *moves, const cJSON *gid)
{
    int64_t old = -1;
    const char *end = tbki_scan_int(gid->string, &old);
    bool is_gid = cJSON_IsNumber(gid) && gid->valuedouble > 0 && gid->valuedouble <= ~TBK_GID_FLAGS;
    uint32_t number = is_gid ? (uint32_t)gid->valuedouble : 0;
    const tbki_gid_range *range = tbki_gid_index_find(&in->index, number);
    if (!end || *end || old < 0 || old > UINT32_MAX || !is_gid || number != gid->valuedouble) {
        return refuse(in, gid, "this should be a tile's old id, with its new gid");
    }
    const tbk_tileset *atlas = range ? in->atlases.tilesets.items[range->index]->tileset : NULL;
    if (!atlas || number - range->first_gid >= tbk_tileset_id_limit(atlas)) {
        return refuse(in, gid, "none of the packed maps has a tile with this gid");
    }
    return add_move(moves, (uint32_t)old, (tbki_tile_move){number - range->first_gid, atlas},
                    tbki_json_place(&in->json, gid), in->error);
}

static bool read_tileset(packed_reader *in, const cJSON *tileset)
{
    const char *name = cJSON_GetStringValue(tbki_json_get(tileset, "name"));
    const cJSON *gids = tbki_json_get(tileset, "gids");
    if (!name || !cJSON_IsObject(gids)) {
        return refuse(in, tileset, "a tileset needs a \"name\" and \"gids\"");
    }
    bool is_repeat = tbki_table_find_text(&in->table->names, name);
    tbki_entry *entry = tbki_table_put_text(&in->table->names, name);
    tbki_table *moves = tbki_arena_copy(in->arena, &(tbki_table){in->arena}, 1, sizeof *moves);
    if (!entry || !moves) {
        return tbki_fail_memory(in->error);
    }
    entry->pointer = is_repeat ? NULL : moves;
    for (const cJSON *gid = gids->child; gid; gid = gid->next) {
        if (!read_gid(in, moves, gid)) {
            return false;
        }
    }
    return true;
}

static bool read_packed(packed_reader *in)
{
    const cJSON *root = in->json.root;
    const char *type = cJSON_GetStringValue(tbki_json_get(root, "type"));
    const cJSON *tilesets = tbki_json_get(root, "tilesets");
    const cJSON *maps = tbki_json_get(root, "maps");
    if (!type || strcmp(type, "tilebake-ids") != 0 || !cJSON_IsArray(tilesets) ||
        !cJSON_IsObject(maps)) {
        return refuse(in, root, "this is not the id table that `tilebake pack` writes");
    }
    if (cJSON_GetNumberValue(tbki_json_get(root, "version")) != 1) {
        return refuse(in, root, "this release reads only \"version\" 1 of the id table");
    }
    bool ok = find_atlases(in, maps);
    for (const cJSON *tileset = tilesets->child; ok && tileset; tileset = tileset->next) {
        ok = read_tileset(in, tileset);
    }
    return ok;
}

bool tbki_id_moves_read(tbki_id_moves *table, tbki_arena *arena, const char *path,
                        const tbk_options *options, tbk_error *error)
{
    tbki_table empty = {.arena = arena};
    *table = (tbki_id_moves){path, tbki_path_has_extension(path, ".json"), empty, empty, empty};
    if (!table->is_packed) {
        return read_columns(table, options, error);
    }
    packed_reader in = {table, arena, options, error, .first_gids = empty};
    tbki_file file;
    bool ok = tbki_file_read(&file, path, TBK_FILE_OTHER, options, error) &&
              tbki_json_parse(&in.json, file.bytes, path, NULL, options, error) && read_packed(&in);
    tbki_json_free(&in.json);
    tbki_file_close(&file);
    return ok;
}

void tbki_id_moves_free(tbki_id_moves *table)
{
    for (const tbki_entry *entry = table->maps.first; entry; entry = entry->next) {
        tbk_map_free(entry->pointer);
    }
}

bool tbki_id_moves_find(const tbki_id_moves *table, const tbk_tileset *tileset,
                        const tbki_table **moves, tbk_error *error)
{
    const tbki_entry *named = tbki_table_find_text(&table->names, tileset->name);
    *moves = named ? named->pointer : table->moves.count ? &table->moves : NULL;
    return *moves || !named ||
           tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(table->path),
                     "several tilesets are called \"%s\"; give each its own name, and pack again",
                     tileset->name);
}
