// Exporting tile layers.
#include "base/path.h"
#include "csv/sheets.h"
#include "map/document.h"
#include "map/layer.h"
#include "tiled/digits.h"

#include <tilebake/csv.h>

typedef struct exporting {
    tbki_csv_sheets sheets;
    const tbk_options *options;
    tbk_block cells; // of the layer that is being written
} exporting;

static bool produce(void *user, const char *path, tbk_sink sink, tbk_error *error)
{
    const exporting *job = user;
    tbki_writer out;
    tbki_writer_start(&out, sink, error);
    size_t count = tbki_cell_count(job->cells.width, job->cells.height);
    tbki_digits_layout layout = {(size_t)job->cells.width,
                                 tbki_path_has_extension(path, ".tsv") ? "\t" : ",", "\n",
                                 tbki_csv_number, &job->sheets.gids};
    tbki_digits_write(&out, job->cells.cells, count, &layout, job->options);
    tbki_write_text(&out, count ? "\n" : "");
    return tbki_writer_flush(&out);
}

static bool warn_of_losses(exporting *job, const tbk_layer *layer, tbki_arena *scratch,
                           tbk_error *error)
{
    const tbk_map *map = job->sheets.map;
    bool *used = tbki_arena_alloc(scratch, map->tilesets.count, sizeof *used);
    if (!used) {
        return tbki_fail_memory(error);
    }
    bool has_strays;
    size_t tilesets = tbki_csv_used_tilesets(&job->sheets, job->cells, used, &has_strays);
    tbki_place place = tbki_place_of(map->document, &layer->node);
    if (tilesets > 1) {
        tbki_warn(job->options, place,
                  "layer \"%s\" uses %zu tilesets, and CSV cannot say which one a tile is from",
                  layer->name, tilesets);
    }
    if (has_strays) {
        tbki_warn(job->options, place, "layer \"%s\" has gids of no tileset, which become -1",
                  layer->name);
    }
    if (job->cells.x != 0 || job->cells.y != 0) {
        tbki_warn(job->options, place, "layer \"%s\" starts at cell %d,%d, which CSV cannot say",
                  layer->name, job->cells.x, job->cells.y);
    }
    return true;
}

// A few chunks far apart stand for many cells, so all the layers count together, as in any map.
static bool check_size(const tbki_csv_sheets *sheets, tbk_error *error)
{
    size_t total = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < sheets->count; i++) {
        const tbk_layer *layer = sheets->items[i].layer;
        tbk_rect area = layer->cells ? (tbk_rect){0} : tbki_layer_used_bounds(layer);
        total += tbki_cell_count(area.width, area.height);
        ok = tbki_check_cells(sheets->map->document, &layer->node, total, error);
    }
    return ok;
}

typedef struct omissions {
    size_t objects, images;
} omissions;

static bool count_omissions(void *user, tbk_layer *layer)
{
    omissions *left_out = user;
    left_out->objects += layer->objects.count;
    left_out->images += layer->kind == TBK_LAYER_IMAGE;
    return true;
}

bool tbk_outputs_add_csv(tbk_outputs *outputs, const char *name, const tbk_map *map,
                         const tbk_options *options, tbk_error *error)
{
    exporting job = {.options = options};
    bool ok =
        tbki_csv_sheets_list(&job.sheets, map, options, error) && check_size(&job.sheets, error);
    for (size_t i = 0; ok && i < job.sheets.count; i++) {
        const tbki_csv_sheet *sheet = &job.sheets.items[i];
        const char *file =
            job.sheets.count > 1 ? tbki_csv_sheet_path(&job.sheets, sheet, name) : name;
        tbki_arena scratch = tbki_arena_start(options);
        ok = (file || tbki_fail_memory(error)) &&
             tbki_csv_sheet_cells(&job.sheets, sheet->layer, &scratch, &job.cells, error) &&
             warn_of_losses(&job, sheet->layer, &scratch, error) &&
             tbk_outputs_add(outputs, file, produce, &job, error);
        tbki_arena_free(&scratch);
    }
    tbki_csv_sheets_free(&job.sheets);

    omissions left_out = {0};
    tbk_map_each_layer(map, count_omissions, &left_out);
    if (ok && left_out.objects + left_out.images > 0) {
        tbki_warn(options, tbki_in_file(map->document->path),
                  "CSV holds only tile layers, and leaves out objects (%zu) and image layers (%zu)",
                  left_out.objects, left_out.images);
    }
    return ok;
}
