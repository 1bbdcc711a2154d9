// What each side of a merge has put in the place of each of the base's tiles. No file says that a
// tileset was renumbered, so this is the evidence.
#ifndef TBKI_REVIEW_CENSUS_H
#define TBKI_REVIEW_CENSUS_H

#include "review/versions.h"

// What became of a tile in one side.
typedef struct tbki_fate {
    size_t kept, changed; // of its cells and objects; those that were erased are neither
    size_t lead;          // by how many of the changed ones `to` is ahead of all others
    bool has_proof;       // its record went to `to`
    bool is_displaced;    // a record left it for another tile, or came to it

    struct tbki_trace *to;   // itself if it stayed, and null if that is not known
    struct tbki_trace *from; // the tile that has its id now, or null
} tbki_fate;

// One id of a tileset through all versions.
typedef struct tbki_trace {
    uint32_t id;
    size_t places[TBKI_SIDES];    // the cells and objects that show it
    size_t mentions[TBKI_SIDES];  // how often the tileset itself names it
    uint64_t records[TBKI_SIDES]; // a digest of what the tileset says about it, or 0
    const tbk_tile *base_record;  // or null
    tbki_fate fates[TBKI_SIDES];
    struct tbki_trace *next;
} tbki_trace;

// Whether a side has renumbered a tileset.
typedef enum tbki_verdict {
    TBKI_NOT_RENUMBERED,
    TBKI_MAYBE_RENUMBERED,
    TBKI_RENUMBERED
} tbki_verdict;

// A tileset that all three versions have.
typedef struct tbki_census {
    const tbki_match *tileset;
    tbki_table traces; // an id to its tbki_trace
    tbki_trace *first, *last;
    struct tbki_census *next;

    // What a merge makes of it.
    tbki_side leader;                // the side whose new ids the result gets, or else the base
    bool is_shared;                  // the other side has them too
    bool casts_doubt[TBKI_SIDES];    // on tiles that the other side has newly used
    uint32_t example[TBKI_SIDES][2]; // a tile's old and new id; alike if none was seen to move
} tbki_census;

typedef struct tbki_censuses {
    tbki_versions *versions;
    tbki_census *first;
    tbki_census **by_index[TBKI_SIDES]; // by the list of tilesets of each version of a map
} tbki_censuses;

// Of the tilesets of a map, or of a tileset file. False if memory ran out.
bool tbki_take_census(tbki_censuses *all, tbki_versions *versions);

// Null where no version has a use for the id.
tbki_trace *tbki_find_trace(const tbki_census *census, uint32_t id);

// Adds it if need be. Null if memory ran out.
tbki_trace *tbki_trace_of(tbki_census *census, uint32_t id);

// The tileset where it is part of the version, and null where that only refers to its file.
tbk_tileset *tbki_own_tileset(const tbki_census *census, tbki_side side);

// The census of a gid's tileset, or null, and the gid's id there.
tbki_census *tbki_census_of_gid(const tbki_censuses *all, tbki_side side, uint32_t gid,
                                uint32_t *id);

// renumbering.c: weighs the evidence, and leaves in `to` only what a renumbering explains.
tbki_verdict tbki_judge_side(const tbki_versions *versions, tbki_census *census, tbki_side side);

static inline bool tbki_is_collection(const tbki_census *census)
{
    const tbk_tileset *tileset = tbki_own_tileset(census, TBKI_BASE);
    return tileset && !tbk_image_ref_is_set(&tileset->image);
}

static inline bool tbki_has_moved(const tbki_trace *tile, tbki_side side)
{
    return tile->fates[side].to && tile->fates[side].to != tile;
}

#endif
