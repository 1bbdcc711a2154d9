// An extracted folder: which of its files stand for which member of a game, and their edits.
//
// Users keep these folders, so every later release must read them. A member's files are named by
// its stem: the stem alone as stored, and with .png, .gpl or .tmx in editable form. The manifest
// records the stems, and the colours that each picture was written in.
#ifndef TBKI_JOBS_IMAGE_EOB_FOLDER_H
#define TBKI_JOBS_IMAGE_EOB_FOLDER_H

#include "westwood/game.h"

#define TBKI_EOB_MANIFEST "tilebake-eob.json"
#define TBKI_EOB_CUTOUTS "cutouts"       // a subfolder, which is never read back
#define TBKI_EOB_PLAN_TILES ".walls.png" // after a maze's stem

// What the manifest says of one member.
typedef struct tbki_eob_record {
    const char *name; // the member's, made safe
    uint32_t checksum;
    const char *stem;
    const tbk_palette *palette; // null unless it was written as a PNG
} tbki_eob_record;

typedef struct tbki_eob_folder {
    tbki_arena arena;
    const tbk_eob_game *game;
    const char *path;
    tbk_options options; // with assets that hold the game's files, so that none is overwritten
    tbk_assets *own_assets;
    tbki_names file_names;
    tbki_table files;    // a name in lower case, to the file's own
    tbki_table manifest; // a stem in lower case, to its record
    // For each member. Members that are the same in name and content share one record.
    tbki_eob_record **records;
} tbki_eob_folder;

// The folder need not exist. Close it even after a failure.
bool tbki_eob_folder_open(tbki_eob_folder *folder, const tbk_eob_game *game, const char *path,
                          const tbk_options *options, tbk_error *error);
void tbki_eob_folder_close(tbki_eob_folder *folder);

// The name of the folder's file STEM + `ending`, in whatever letter case it has there, or null.
const char *tbki_eob_folder_find(const tbki_eob_folder *folder, const tbk_eob_member *member,
                                 const char *ending);

// Fails if `path`, which was found in `top`, is a link to a file outside `top` or hidden in it.
// Folders come from strangers, and such a link would put any file of the user's into the output.
bool tbki_eob_check_link(const char *top, const char *path, const tbk_options *options,
                         tbk_error *error);

// Encodes the member again from the folder's files. `*edited` is null if they say nothing new.
bool tbki_eob_read_edit(const tbki_eob_folder *folder, const tbk_eob_member *member,
                        tbk_bytes **edited, tbk_error *error);

// Adds a manifest's records to the table, which is keyed as the folder's is.
bool tbki_eob_manifest_read(tbk_bytes text, const char *path, tbki_table *records,
                            const tbk_options *options, tbk_error *error);

// A tbk_produce_fn for such a table.
bool tbki_eob_manifest_write(void *records, const char *path, tbk_sink sink, tbk_error *error);

// An edited picture, to be turned back into the indices of the one that was extracted.
typedef struct tbki_repaint {
    const tbk_image *edited;
    const char *path;
    tbk_image *picture;  // the original, which gets the edits
    uint32_t group_size; // a pixel keeps to its original's group of this many colours
} tbki_repaint;

// The edited picture may be in either palette; the second may be null.
bool tbki_repaint_picture(const tbki_repaint *job, const tbk_palette *extracted,
                          const tbk_palette *recolored, bool *changed, const tbk_options *options,
                          tbk_error *error);

#endif
