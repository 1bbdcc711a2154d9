// The window, and the subject that it shows: a map, a tileset, a dungeon or a game's pictures.
#ifndef VIEW_VIEWER_H
#define VIEW_VIEWER_H

#include "tilebake-view/panel.h"
#include "tilebake-view/settings.h"
#include "tilebake-view/watch.h"

typedef struct viewer viewer;
typedef struct subject subject;

// What one kind of subject does. The functions after `press` may be null.
typedef struct subject_type {
    size_t size;       // of the struct that begins with a `subject`
    const char *keys;  // for the help
    bool fills_window; // starts at the largest whole zoom that fits
    bool takes_arrows; // in place of the camera
    double side_width; // of what it shows to the right of the art

    // `previous` is the subject of this type that a reload replaces, or null.
    bool (*open)(subject *self, viewer *app, const subject *previous, tbk_error *error);
    void (*close)(subject *self);
    bool (*draw)(subject *self, viewer *app, tbk_error *error); // the art alone
    void (*status)(const subject *self, const viewer *app, tbki_buffer *text);
    void (*press)(subject *self, viewer *app, SDL_Keysym key); // a reload in it frees `self`

    bool (*repeats)(SDL_Keysym key); // whether a key of its own acts again while it is held
    void (*annotate)(subject *self, viewer *app); // all that lies over the art
    void (*click)(subject *self, tbk_point pixel);
    // Time passes, with the arrows pointing along `heading`. Returns whether that was used up.
    bool (*advance)(subject *self, viewer *app, tbk_point heading, double seconds);
} subject_type;

struct subject {
    const subject_type *type;
    const char *path;
    tbk_options options;       // with assets of its own, so that a reload reads every file anew
    tbk_document *document;    // or null
    tbk_ldtk *project;         // or null; it owns `document` then
    size_t level, level_count; // among all of the project's, from 0
    tbk_eob_game *game;        // or null
    tbk_box bounds;
    tbk_color background;
    const tbk_error *flaw;     // why some of its art is missing, or null
    const tbk_error *gap_seen; // the same, if such art was to be drawn
};

extern const subject_type map_type, sheet_type, dungeon_type, gallery_type;

struct viewer {
    view_settings settings;
    tbk_options options;
    SDL_Window *window;
    painter *painter;

    char *path;
    subject *subject;
    watch watch;
    tbk_error problem; // shown until a load succeeds

    tbk_camera camera;
    bool framed;  // the camera has not been moved, and follows the sizes of window and subject
    int64_t time; // on the animations' clock
    int64_t next_change; // when this frame goes out of date, or TBK_NEVER
    bool pointing;
    tbk_point pointer;
    bool help;
};

// ---- viewer.c

// The window stays hidden. Stop the viewer even after a failure.
bool viewer_start(viewer *self, const view_settings *settings, const tbk_options *options,
                  tbk_error *error);
void viewer_stop(viewer *self);

void viewer_resize(viewer *self, double width, double height);
void viewer_frame_subject(viewer *self);
void viewer_fit(viewer *self);
void viewer_draw(viewer *self);
bool viewer_screenshot(viewer *self, const char *path, tbk_error *error);

// Asks for another frame by that time.
void viewer_expire(viewer *self, int64_t time);

// From the subject's pixels to the screen.
tbk_transform viewer_transform(const viewer *self);
tbk_box viewer_box(const viewer *self, tbk_box pixels);

// ---- open.c. After a failure the old subject stays, and `problem` says why.

bool viewer_open(viewer *self, const char *path);
bool viewer_reload(viewer *self);
void viewer_show_pictures(viewer *self, bool pictures); // a game's, or else its levels
void subject_free(subject *self);

// ---- events.c

// Shows the window, until it is closed or the listener cancels.
void viewer_run(viewer *self);

// N leads to the next of `count` things in a ring, and Shift+N to the one before.
size_t step_around(size_t index, size_t count, SDL_Keysym key);

#endif
