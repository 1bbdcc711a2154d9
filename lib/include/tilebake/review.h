// Comparing and merging maps, tilesets and templates by what they mean.
//
// Syntax, encodings, chunk boundaries and gid numbering do not count. A tileset, template or image
// that cannot be loaded stops neither job.
#ifndef TILEBAKE_REVIEW_H
#define TILEBAKE_REVIEW_H

#include <tilebake/map.h>
#include <tilebake/output.h>

#ifdef __cplusplus
extern "C" {
#endif

// Null or zeroed means defaults.
typedef struct tbk_review_options {
    // The file that all inputs are versions of, where they are copies that lie elsewhere, as git's
    // are. Their relative paths start from its folder.
    const char *path;
} tbk_review_options;

// Cells of one layer that touch each other.
typedef struct tbk_region {
    tbk_rect bounds;
    size_t cell_count;    // 0 where there is no region
    const tbk_rect *runs; // each one cell high
    size_t run_count;
} tbk_region;

// ---- Comparing

typedef enum tbk_change_kind {
    TBK_CHANGE_ADDED,
    TBK_CHANGE_REMOVED,
    TBK_CHANGE_FIELD,
    TBK_CHANGE_MOVED, // to another layer or group, or among its neighbours
    TBK_CHANGE_CELLS
} tbk_change_kind;

typedef struct tbk_change {
    tbk_change_kind kind;
    const char *place;          // such as `layer "Things", object 12 "door", property "key"`
    const char *field;          // its name in Tiled's files; empty but for TBK_CHANGE_FIELD
    const char *before, *after; // the values as text, or empty
    const char *text;           // all of this in one line
    tbk_region region;          // TBK_CHANGE_CELLS

    // The map's layer and object that it concerns, before and after, or null.
    const tbk_layer *layers[2];
    const tbk_object *objects[2];
} tbk_change;

typedef struct tbk_diff {
    const tbk_change *changes;
    size_t count;

    // Both versions, with one numbering of gids and cells. Null for a file that is empty.
    const tbk_document *documents[2];
} tbk_diff;

// An empty file, or "/dev/null", stands for a version that does not exist.
tbk_diff *tbk_diff_files(const char *before, const char *after, const tbk_review_options *review,
                         const tbk_options *options, tbk_error *error);

// Both documents must outlive the result.
tbk_diff *tbk_diff_documents(const tbk_document *before, const tbk_document *after,
                             const tbk_options *options, tbk_error *error);
void tbk_diff_free(tbk_diff *diff);

bool tbk_diff_write_json(const tbk_diff *diff, tbk_sink sink, tbk_error *error);

// Draws both maps side by side with the changes marked, as a PNG. Part of tilebake-image.
bool tbk_diff_save_picture(const tbk_diff *diff, const char *path, const tbk_options *options,
                           tbk_error *error);

// ---- Merging

// The name of the group that holds their side of a map's conflicts, and how the names of the
// properties that list all conflicts start.
#define TBK_CONFLICT_MARK "MERGE CONFLICT"

typedef struct tbk_conflict {
    const char *place; // as in tbk_change
    const char *text;  // the place, and what each side did there
    tbk_region region; // where cells conflict
} tbk_conflict;

typedef struct tbk_merge {
    tbk_document *document; // ours with their changes and each conflict marked, as if loaded
    const tbk_conflict *conflicts;
    size_t conflict_count;
} tbk_merge;

// Applies to `ours` what changed from `base` to `theirs`. An empty `base` stands for a file that
// both sides added. Conflicts are no failure.
tbk_merge *tbk_merge_files(const char *base, const char *ours, const char *theirs,
                           const tbk_review_options *review, const tbk_options *options,
                           tbk_error *error);
void tbk_merge_free(tbk_merge *merge);

// Where the name's extension says no syntax, that of ours is kept. With `tbk_review_options.path`,
// the file is taken for one more version of that, and its relative paths are not rewritten.
bool tbk_merge_save(const tbk_merge *merge, const char *path, const tbk_options *options,
                    tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
