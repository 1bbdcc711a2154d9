// Opening a file as the right kind of subject, and opening it again.
#include "tilebake-view/viewer.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

static void free_files(const subject *self)
{
    tbk_eob_close(self->game);
    tbk_document_free(self->project ? NULL : self->document);
    tbk_ldtk_free(self->project);
    tbk_assets_free(self->options.assets);
}

void subject_free(subject *self)
{
    if (!self) {
        return;
    }
    if (self->type) {
        self->type->close(self);
    }
    free_files(self);
    tbki_free(NULL, self);
}

static bool is_game(const char *path)
{
    static const char *const extensions[] = {".pak", ".cps", ".cmp", ".ega", ".vcn", ".fnt"};
    return tbki_path_has_any_extension(path, extensions, TBKI_COUNT(extensions)) ||
           tbki_file_stat(path).type == TBKI_FOLDER;
}

// `number` counts through all worlds from 1, and 0 also means the first.
static bool read_ldtk_level(subject *self, int32_t number, tbk_error *error)
{
    self->project = tbk_ldtk_load(self->path, &self->options, error);
    if (!self->project) {
        return false;
    }
    self->level = number > 0 ? (size_t)number - 1 : 0;
    for (size_t i = 0; i < self->project->world_count; i++) {
        const tbk_ldtk_world *world = &self->project->worlds[i];
        if (self->level - self->level_count < world->level_count) {
            self->document = world->levels[self->level - self->level_count].map->document;
        }
        self->level_count += world->level_count;
    }
    return self->document ||
           tbki_fail(error, TBK_ERROR_NOT_FOUND, tbki_in_file(self->path),
                     "there is no level %zu among its %zu", self->level + 1, self->level_count);
}

// Reads the files, and finds what to show them as.
static const subject_type *read_files(subject *self, const view_settings *settings,
                                      tbk_error *error)
{
    if (tbki_path_is_readable_image(self->path)) {
        return &sheet_type;
    }
    if (tbk_file_is_ldtk(self->path, &self->options)) {
        return read_ldtk_level(self, settings->level.level, error) ? &map_type : NULL;
    }
    const char *game = is_game(self->path) ? self->path : settings->game;
    if (game != self->path) {
        const tbk_csv_context *csv = tbk_path_is_csv(self->path) ? &settings->csv : NULL;
        // A dungeon needs only the tile ids.
        self->options.references = game ? TBK_REFERENCES_SKIPPED : TBK_REFERENCES_REQUIRED;
        self->document = tbk_open(self->path, csv, &self->options, error);
        if (!self->document) {
            return NULL;
        }
        if (self->document->object_template) {
            tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(self->path),
                      "this is a template; open a map that uses it");
            return NULL;
        }
        if (self->document->tileset || !game) {
            return self->document->tileset ? &sheet_type : &map_type;
        }
    }
    self->game = tbk_eob_open(game, &self->options, error);
    if (!self->game) {
        return NULL;
    }
    bool walkable = self->document || self->game->level_count > 0 || settings->level.level;
    return settings->pictures || !walkable ? &gallery_type : &dungeon_type;
}

// Returns a subject to free, even if it failed, unless memory ran out.
static subject *load(viewer *self, const char *path, const subject *previous, tbk_error *error)
{
    subject base = {.path = path, .options = self->options};
    base.options.assets = tbk_assets_create(NULL, error);
    base.type = base.options.assets ? read_files(&base, &self->settings, error) : NULL;
    subject *loaded = tbki_alloc(NULL, 1, base.type ? base.type->size : sizeof base);
    if (!loaded) {
        free_files(&base);
        tbki_fail_memory(error);
        return NULL;
    }
    *loaded = base;
    if (base.type) {
        base.type->open(loaded, self, previous && previous->type == base.type ? previous : NULL,
                        error);
    }
    return loaded;
}

static bool replace_subject(viewer *self, const char *path, const subject *previous)
{
    int64_t began = watch_clock();
    self->problem.kind = TBK_ERROR_NONE;
    subject *loaded = load(self, path, previous, &self->problem);
    bool same_kind = loaded && previous && previous->type == loaded->type;
    if (same_kind && loaded->flaw && !previous->flaw) {
        self->problem = *loaded->flaw; // the last picture was whole, so it is the better one
    }
    bool ok = self->problem.kind == TBK_ERROR_NONE;
    if (loaded && loaded->options.assets && (ok || previous)) {
        watch_files(&self->watch, path, loaded->options.assets, began);
    }
    if (!ok) {
        subject_free(loaded);
        return false;
    }
    subject_free(self->subject);
    self->subject = loaded;
    if (!same_kind) {
        viewer_frame_subject(self);
    }
    return true;
}

bool viewer_open(viewer *self, const char *path)
{
    char *copy = SDL_strdup(path);
    if (!copy) {
        return tbki_fail_memory(&self->problem);
    }
    if (!replace_subject(self, copy, NULL)) {
        SDL_free(copy);
        return false;
    }
    SDL_free(self->path);
    self->path = copy;
    char title[1024];
    snprintf(title, sizeof title, "%s - tilebake-view", path);
    tbki_make_printable(title);
    SDL_SetWindowTitle(self->window, title);
    return true;
}

bool viewer_reload(viewer *self)
{
    bool ok = replace_subject(self, self->path, self->subject);
    if (!ok) {
        cli_report("error", &self->problem);
    }
    return ok;
}

void viewer_show_pictures(viewer *self, bool pictures)
{
    self->settings.pictures = pictures;
    if (!viewer_reload(self)) {
        self->settings.pictures = !pictures;
    }
}
