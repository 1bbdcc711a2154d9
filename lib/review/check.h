// Checks one document. What needs the disk or a picture is the caller's to answer.
#ifndef TBKI_REVIEW_CHECK_H
#define TBKI_REVIEW_CHECK_H

#include "review/sheet.h"
#include "review/words.h"

#include <tilebake/problem.h>

typedef struct tbki_checker {
    const tbk_document *document; // with its references loaded, as far as they can be
    const tbk_options *options;
    bool for_phaser;
    tbki_measure_fn *measure;

    // Is asked once about each path that the document holds, at its first use.
    void (*check_path)(struct tbki_checker *checker, const tbki_item *owner, const char *path,
                       tbk_file_kind kind);

    tbki_arena *arena;    // for the problems' text; it tells if memory ran out
    tbki_buffer problems; // tbk_problem
} tbki_checker;

void tbki_check(tbki_checker *checker);

#define TBKI_ERROR true
#define TBKI_WARNING false

// Adds a problem at an element, and returns it or null. `what` lives as long as the arena.
tbk_problem *tbki_add_problem(tbki_checker *checker, const tbki_item *item, bool is_error,
                              const char *code, const char *what);

// ---- Shared by the parts of the check

// The same at a cell of a layer.
void tbki_add_cell_problem(tbki_checker *checker, const tbki_item *layer, tbk_cell cell,
                           const char *code, const char *what);

// An image's real size, or null. A lack of memory fails the check; `cause` may be null.
const tbki_image_size *tbki_real_size(const tbki_checker *checker, const tbk_image_ref *image,
                                      const tbk_document *document, tbk_error *cause);

// Which ids of a tileset name a tile.
typedef struct tbki_tile_set {
    uint32_t count;    // all below this do, in a sheet or where nothing is known
    tbki_table others; // a collection's
} tbki_tile_set;

tbki_tile_set tbki_tiles_of(const tbki_checker *checker, tbki_arena *arena,
                            const tbk_tileset *tileset);

static inline bool tbki_has_tile(const tbki_tile_set *tiles, uint32_t id)
{
    return id < tiles->count || tbki_table_find(&tiles->others, &id, sizeof id);
}

// The gids of a map or template.
typedef struct tbki_gid_check {
    tbki_checker *checker;
    tbki_arena *arena;
    tbk_map map; // for its tilesets
    tbki_gid_index index;
    struct tbki_tileset_use {
        tbki_tile_set tiles;
        bool used;
    } * uses;
} tbki_gid_check;

bool tbki_gid_check_start(tbki_gid_check *gids, tbki_checker *checker, tbki_arena *arena);

// Notes that its tileset is in use, and returns whether it is empty or names a tile.
bool tbki_use_gid(tbki_gid_check *gids, uint32_t gid);

// Of a tile layer or an object.
void tbki_check_gids(tbki_gid_check *gids, const tbki_item *item);

// Overlapping and unused tilesets, once all gids have been checked.
void tbki_check_ranges(tbki_gid_check *gids, const tbki_item *root);

#define TBKI_PHASER_TURN "Phaser fails on a tile that is turned by 120 degrees"

// Of any element.
void tbki_check_for_phaser(tbki_checker *checker, const tbki_item *item);

#endif
