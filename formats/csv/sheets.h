// How a map's tile layers become CSV files, which exporting and putting back must agree on.
#ifndef TBKI_CSV_SHEETS_H
#define TBKI_CSV_SHEETS_H

#include "map/gids.h"

typedef struct tbki_csv_sheet {
    tbk_layer *layer;
    const char *suffix; // "_Group_Layer", and distinct from every other in any letter case
} tbki_csv_sheet;

typedef struct tbki_csv_sheets {
    const tbk_map *map;
    tbki_arena arena;
    tbki_gid_index gids;
    tbki_buffer list;
    tbki_csv_sheet *items;
    size_t count;
} tbki_csv_sheets;

// Fails if the map has no tile layer. Free it even then.
bool tbki_csv_sheets_list(tbki_csv_sheets *sheets, const tbk_map *map, const tbk_options *options,
                          tbk_error *error);
void tbki_csv_sheets_free(tbki_csv_sheets *sheets);

// The file of one of several sheets, where `path` was given for all of them.
const char *tbki_csv_sheet_path(tbki_csv_sheets *sheets, const tbki_csv_sheet *sheet,
                                const char *path);

// The cells that a sheet shows: a finite layer's own, or a copy of an infinite layer's used part,
// which `copy` holds.
bool tbki_csv_sheet_cells(const tbki_csv_sheets *sheets, const tbk_layer *layer, tbki_arena *copy,
                          tbk_block *cells, tbk_error *error);

// The number that stands for a gid. `index` is a tbki_gid_index.
int32_t tbki_csv_number(const void *index, uint32_t gid);

// Marks in `used`, which has a flag for each tileset, those that the cells use. Returns their
// count.
size_t tbki_csv_used_tilesets(const tbki_csv_sheets *sheets, tbk_block cells, bool *used,
                              bool *has_strays);

#endif
