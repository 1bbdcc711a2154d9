#include "csv/sheets.h"

#include "base/names.h"
#include "base/path.h"
#include "base/table.h"
#include "map/document.h"
#include "map/layer.h"

#include <string.h>

static const char *distinct(tbki_table *taken, const char *suffix)
{
    for (const char *candidate = suffix; candidate;) {
        tbki_entry *entry = tbki_table_put_text(taken, tbki_folded(taken->arena, candidate));
        if (!entry || entry->number++ == 0) {
            return entry ? candidate : NULL;
        }
        candidate = tbki_arena_format(taken->arena, "%s_%zu", candidate, entry->number);
    }
    return NULL;
}

static bool add_layers(tbki_csv_sheets *sheets, tbki_table *taken, const tbk_layers *layers,
                       const char *prefix)
{
    for (size_t i = 0; i < layers->count; i++) {
        tbk_layer *layer = layers->items[i];
        // Between two letters, a name keeps the dots and spaces at its ends, as it does in Tiled.
        char *name = tbki_path_safe_name(
            &sheets->arena, tbki_arena_format(&sheets->arena, "_%.100s_", layer->name));
        const char *suffix =
            name ? tbki_arena_format(&sheets->arena, "%s%.*s", prefix, (int)strlen(name) - 1, name)
                 : NULL;
        if (!suffix || !add_layers(sheets, taken, &layer->layers, suffix)) {
            return false;
        }
        if (layer->kind == TBK_LAYER_TILES) {
            tbki_csv_sheet sheet = {layer, distinct(taken, suffix)};
            if (!sheet.suffix || !tbki_buffer_append(&sheets->list, &sheet, sizeof sheet)) {
                return false;
            }
        }
    }
    return true;
}

bool tbki_csv_sheets_list(tbki_csv_sheets *sheets, const tbk_map *map, const tbk_options *options,
                          tbk_error *error)
{
    *sheets = (tbki_csv_sheets){map, tbki_arena_start(options), .list = tbki_buffer_start(options)};
    if (!tbki_gid_index_build(&sheets->gids, &sheets->arena, map) ||
        !add_layers(sheets, &(tbki_table){.arena = &sheets->arena}, &map->layers, "")) {
        return tbki_fail_memory(error);
    }
    sheets->items = (tbki_csv_sheet *)sheets->list.data;
    sheets->count = sheets->list.size / sizeof *sheets->items;
    return sheets->count > 0 ||
           tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_place_of(map->document, &map->node),
                     "the map has no tile layer, and CSV holds nothing else");
}

void tbki_csv_sheets_free(tbki_csv_sheets *sheets)
{
    tbki_arena_free(&sheets->arena);
    tbki_buffer_free(&sheets->list);
}

const char *tbki_csv_sheet_path(tbki_csv_sheets *sheets, const tbki_csv_sheet *sheet,
                                const char *path)
{
    const char *extension = tbki_path_extension(path);
    return tbki_arena_format(&sheets->arena, "%.*s%s%s", (int)(extension - path), path,
                             sheet->suffix, extension);
}

bool tbki_csv_sheet_cells(const tbki_csv_sheets *sheets, const tbk_layer *layer, tbki_arena *copy,
                          tbk_block *cells, tbk_error *error)
{
    if (layer->cells) {
        *cells = tbk_layer_block(layer, 0);
        return true;
    }
    tbk_rect used = tbki_layer_used_bounds(layer);
    size_t count = tbki_cell_count(used.width, used.height);
    if (!tbki_check_cells(sheets->map->document, &layer->node, count, error)) {
        return false;
    }
    *cells = (tbk_block){used.x, used.y, used.width, used.height,
                         tbki_arena_alloc(copy, count, sizeof(uint32_t))};
    if (cells->cells) {
        tbki_layer_flatten(layer, *cells);
    }
    return cells->cells || tbki_fail_memory(error);
}

int32_t tbki_csv_number(const void *index, uint32_t gid)
{
    const tbki_gid_range *range = tbki_gid_index_find(index, gid);
    return range ? (int32_t)(gid - range->first_gid) : -1;
}

size_t tbki_csv_used_tilesets(const tbki_csv_sheets *sheets, tbk_block cells, bool *used,
                              bool *has_strays)
{
    size_t count = 0;
    *has_strays = false;
    for (size_t i = 0; i < tbki_cell_count(cells.width, cells.height); i++) {
        const tbki_gid_range *range = tbki_gid_index_find(&sheets->gids, cells.cells[i]);
        if (range && !used[range->index]) {
            used[range->index] = true;
            count++;
        }
        *has_strays |= !range && (cells.cells[i] & ~TBK_GID_FLAGS);
    }
    return count;
}
