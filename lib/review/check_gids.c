// Checks that every gid names a tile, and that the tilesets share the gids out properly.
#include "review/check.h"

#include "map/document.h"

enum { MOST_PER_LAYER = 100 }; // kinds of bad gid that are listed one by one

tbki_tile_set tbki_tiles_of(const tbki_checker *checker, tbki_arena *arena,
                            const tbk_tileset *tileset)
{
    tbki_tile_set tiles = {UINT32_MAX, {.arena = arena}};
    if (tileset && tbk_image_ref_is_set(&tileset->image)) {
        // Without its image, a sheet has one problem and not one for each gid.
        const tbki_image_size *size =
            tbki_real_size(checker, &tileset->image, tileset->document, NULL);
        tiles.count = size ? (uint32_t)tbki_sheet_of(tileset, *size).count : UINT32_MAX;
    } else if (tileset) {
        tiles.count = tbki_tileset_is_artless(tileset) ? (uint32_t)tileset->tile_count : 0;
        for (size_t i = 0; i < tileset->tiles.count; i++) {
            tbki_table_put(&tiles.others, &tileset->tiles.items[i]->id, sizeof(uint32_t));
        }
    }
    return tiles;
}

bool tbki_gid_check_start(tbki_gid_check *gids, tbki_checker *checker, tbki_arena *arena)
{
    *gids = (tbki_gid_check){checker, arena, tbki_tilesets_of(checker->document)};
    gids->uses = tbki_arena_alloc(arena, gids->map.tilesets.count, sizeof *gids->uses);
    for (size_t i = 0; gids->uses && i < gids->map.tilesets.count; i++) {
        gids->uses[i].tiles = tbki_tiles_of(checker, arena, gids->map.tilesets.items[i]->tileset);
    }
    return gids->uses && tbki_gid_index_build(&gids->index, arena, &gids->map);
}

bool tbki_use_gid(tbki_gid_check *gids, uint32_t gid)
{
    const tbki_gid_range *range = tbki_gid_index_find(&gids->index, gid);
    if (!range) {
        return !(gid & ~TBK_GID_FLAGS);
    }
    gids->uses[range->index].used = true;
    return tbki_has_tile(&gids->uses[range->index].tiles,
                         (gid & ~TBK_GID_FLAGS) - range->first_gid);
}

static const char *complaint(const tbki_gid_check *gids, uint32_t gid)
{
    tbki_arena *arena = gids->checker->arena;
    const tbki_gid_range *range = tbki_gid_index_find(&gids->index, gid);
    gid &= ~TBK_GID_FLAGS;
    if (!range) {
        return tbki_words(arena, "gid %u belongs to no tileset", gid);
    }
    return tbki_words(arena, "gid %u is tile %u of \"%s\", which has no such tile", gid,
                      gid - range->first_gid,
                      tbki_tileset_name(gids->map.tilesets.items[range->index]));
}

typedef struct tally {
    uint32_t gid;
    tbk_cell first;
    size_t count;
} tally;

typedef struct layer_tallies {
    tally bad[MOST_PER_LAYER + 1]; // the last stands for all further ones
    size_t kinds;
    tally turned;
} layer_tallies;

static void count_cell(tally *seen, uint32_t gid, tbk_cell cell)
{
    if (seen->count++ == 0) {
        *seen = (tally){gid, cell, 1};
    }
}

static void count_bad(layer_tallies *tallies, uint32_t gid, tbk_cell cell)
{
    size_t i = 0;
    while (i < tallies->kinds && i < MOST_PER_LAYER && tallies->bad[i].gid != gid) {
        i++;
    }
    tallies->kinds += i == tallies->kinds;
    count_cell(&tallies->bad[i], gid, cell);
}

static void report(tbki_gid_check *gids, const tbki_item *layer, tally seen, const char *code,
                   const char *what)
{
    if (seen.count > 1) {
        what = tbki_words(gids->checker->arena, "%s (%zu cells)", what, seen.count);
    }
    tbki_add_cell_problem(gids->checker, layer, seen.first, code, what);
}

static void check_cells(tbki_gid_check *gids, const tbki_item *item)
{
    const tbk_layer *layer = (const tbk_layer *)item->node;
    layer_tallies tallies = {0};
    for (size_t i = 0; i < tbk_layer_block_count(layer); i++) {
        tbk_block block = tbk_layer_block(layer, i);
        for (tbk_cell cell = {0, block.y}; cell.y < block.y + block.height; cell.y++) {
            for (cell.x = block.x; cell.x < block.x + block.width; cell.x++, block.cells++) {
                if (!tbki_use_gid(gids, *block.cells)) {
                    count_bad(&tallies, *block.cells & ~TBK_GID_FLAGS, cell);
                }
                if (*block.cells & TBK_ROTATE_HEX_120) {
                    count_cell(&tallies.turned, *block.cells, cell);
                }
            }
        }
    }
    for (size_t i = 0; i < tallies.kinds; i++) {
        report(gids, item, tallies.bad[i], "bad-gid",
               i < MOST_PER_LAYER ? complaint(gids, tallies.bad[i].gid)
                                  : "further gids name no tile");
    }
    if (gids->checker->for_phaser && tallies.turned.count > 0) {
        report(gids, item, tallies.turned, "phaser", TBKI_PHASER_TURN);
    }
}

void tbki_check_gids(tbki_gid_check *gids, const tbki_item *item)
{
    if (item->node->kind == TBK_ELEMENT_LAYER) {
        check_cells(gids, item);
        return;
    }
    const tbk_object *object = (const tbk_object *)item->node;
    bool is_inherited = object->object_template && !tbk_element_states(item->node, "gid");
    if (!tbki_use_gid(gids, object->gid) && !is_inherited) {
        tbki_add_problem(gids->checker, item, TBKI_ERROR, "bad-gid", complaint(gids, object->gid));
    }
}

// By what the file records. A sheet that has grown since is another problem.
static uint32_t gids_needed(const tbk_tileset *tileset)
{
    if (!tileset) {
        return 1;
    }
    bool is_counted = tileset->tile_count > 0 && tbk_image_ref_is_set(&tileset->image);
    return is_counted ? (uint32_t)tileset->tile_count : tbk_tileset_id_limit(tileset);
}

void tbki_check_ranges(tbki_gid_check *gids, const tbki_item *root)
{
    tbki_checker *checker = gids->checker;
    const tbk_tileset_ref *below = NULL;
    for (size_t i = 0; i < gids->index.count; i++) {
        size_t index = gids->index.ranges[i].index;
        tbk_tileset_ref *ref = gids->map.tilesets.items[index];
        tbki_item item = {&ref->node, root, index};
        if (ref->implied) {
            continue;
        }
        uint64_t size = below ? gids_needed(below->tileset) : 0;
        if (below && below->first_gid + size > ref->first_gid) {
            tbki_add_problem(checker, &item, TBKI_ERROR, "overlapping-gids",
                             tbki_words(checker->arena,
                                        "it starts at gid %u, and \"%s\" needs %u to %llu",
                                        ref->first_gid, tbki_tileset_name(below), below->first_gid,
                                        (unsigned long long)(below->first_gid + size - 1)));
        }
        // For Phaser, every image of a collection becomes a tileset, in use or not.
        if (!gids->uses[index].used && !checker->for_phaser) {
            tbki_add_problem(checker, &item, TBKI_WARNING, "unused-tileset",
                             "the map uses none of its tiles");
        }
        below = ref;
    }
}
