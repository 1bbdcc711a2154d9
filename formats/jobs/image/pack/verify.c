// Proving that packed maps draw as their originals do, before any of them is committed.
#include "base/file.h"
#include "base/options.h"
#include "base/output.h"
#include "base/path.h"
#include "jobs/image/pack/packer.h"

#include <math.h>
#include <string.h>
#include <tilebake/render.h>

enum { MOST_TIMES = 16, BAND_PIXELS = 1 << 22 };

static void note_output(void *user, const char *path, const char *place)
{
    tbki_table *places = user;
    tbki_entry *entry = tbki_table_put_text(places, tbki_path_absolute(places->arena, path));
    if (entry) {
        entry->pointer = (void *)place;
    }
}

static bool open_output(void *user, const char *path, tbk_file_kind kind, tbk_bytes *bytes)
{
    tbki_waiting_files *waiting = user;
    tbki_arena scratch = tbki_arena_start(&waiting->disk);
    const char *absolute = tbki_path_absolute(&scratch, path);
    const tbki_entry *entry = absolute ? tbki_table_find_text(&waiting->places, absolute) : NULL;
    tbki_arena_free(&scratch);
    tbki_file file = {0};
    tbk_error cause = {0};
    if (entry && tbki_file_read(&file, entry->pointer, kind, &waiting->disk, &cause)) {
        *bytes = file.bytes;
        return true;
    }
    tbki_file_close(&file);
    if (!absolute || cause.kind == TBK_ERROR_MEMORY) {
        waiting->out_of_memory = true;
    }
    return false;
}

static void close_output(void *user, tbk_bytes bytes)
{
    const tbki_waiting_files *waiting = user;
    tbki_file_close(&(tbki_file){.bytes = bytes, .allocator = waiting->disk.allocator});
}

typedef struct moments {
    int64_t times[MOST_TIMES];
    size_t count;
} moments;

static void add_moment(moments *when, int64_t time)
{
    for (size_t i = 0; i < when->count; i++) {
        if (when->times[i] == time) {
            return;
        }
    }
    if (when->count < MOST_TIMES) {
        when->times[when->count++] = time;
    }
}

// Notes a moment in each frame after an animation's first, while there is room.
static bool add_moments(void *user, tbk_node *element)
{
    const tbk_tile *tile = (const tbk_tile *)element;
    int64_t end = 0;
    for (size_t i = 0; i + 1 < tile->animation.count; i++) {
        end += tile->animation.items[i]->duration;
        add_moment(user, end + 1);
    }
    return true;
}

typedef struct side {
    tbk_map *map;
    tbk_renderer *renderer;
} side;

static bool open_side(side *view, const char *path, const tbk_options *options, tbk_error *error)
{
    view->map = tbk_map_load(path, options, error);
    view->renderer = view->map ? tbk_renderer_create(view->map, options, error) : NULL;
    return view->renderer;
}

static void close_side(side *view)
{
    tbk_renderer_free(view->renderer);
    tbk_map_free(view->map);
}

static bool compare_band(const side *before, const side *after, const tbk_render_options *render,
                         tbk_error *error)
{
    tbk_image *a = tbk_render_image(before->renderer, render, error);
    tbk_image *b = a ? tbk_render_image(after->renderer, render, error) : NULL;
    size_t count = b ? (size_t)b->width * (size_t)b->height : 0, at = 0;
    while (at < count && memcmp(&a->pixels[at], &b->pixels[at], sizeof(tbk_rgba)) == 0) {
        at++;
    }
    bool ok = b;
    if (at < count) {
        size_t row = at / (size_t)b->width, column = at % (size_t)b->width;
        ok = tbki_fail(error, TBK_ERROR_INVALID, tbki_in_file(before->map->document->path),
                       "the packed map draws differently at pixel %.0f,%.0f after %lld ms",
                       render->region.x + (double)column, render->region.y + (double)row,
                       (long long)render->time);
    }
    tbk_image_free(a);
    tbk_image_free(b);
    return ok;
}

static bool compare_sides(const side *before, const side *after, tbk_error *error)
{
    const tbk_map *map = tbk_scene_map(tbk_renderer_scene(after->renderer));
    moments when = {.count = 1};
    for (size_t i = 0; i < map->tilesets.count; i++) {
        tbk_node *tileset = (tbk_node *)&map->tilesets.items[i]->tileset->node;
        tbk_each_element(tileset, TBK_ELEMENT_TILE, add_moments, &when);
    }
    tbk_box all = tbk_renderer_bounds(before->renderer);
    double rows = ceil(BAND_PIXELS / (all.width + 1));
    bool ok = true;
    for (size_t i = 0; all.width > 0 && i < when.count; i++) {
        tbk_render_options render = {.region = all, .time = when.times[i]};
        for (int64_t band = 0; ok && (double)band * rows < all.height; band++) {
            render.region.y = all.y + (double)band * rows;
            render.region.height = fmin(rows, all.y + all.height - render.region.y);
            ok = compare_band(before, after, &render, error);
        }
    }
    return ok;
}

bool tbki_packer_serve_outputs(tbki_packer *packer, tbki_waiting_files *waiting)
{
    tbki_job *job = &packer->job;
    *waiting =
        (tbki_waiting_files){{&job->arena}, tbki_peeking_options(&job->options), job->options};
    tbki_outputs_each_waiting(job->outputs, note_output, &waiting->places);
    waiting->options.listener.progress = NULL;
    waiting->options.references = TBK_REFERENCES_REQUIRED;
    waiting->options.files = (tbk_file_source){open_output, close_output, waiting};
    waiting->options.assets = tbk_assets_create(&waiting->options, job->error);
    return waiting->options.assets;
}

bool tbki_packer_stop_serving(tbki_packer *packer, tbki_waiting_files *waiting)
{
    tbk_assets_free(waiting->options.assets);
    return !waiting->out_of_memory || tbki_fail_memory(packer->job.error);
}

// A map that needs a file from outside its folder does not pass.
bool tbki_packer_verify(tbki_packer *packer, bool written)
{
    tbki_job *job = &packer->job;
    tbki_waiting_files waiting;
    bool ok = tbki_packer_serve_outputs(packer, &waiting);
    tbk_options inputs = job->options;
    inputs.listener.warning = NULL; // packing has given them all
    inputs.listener.progress = NULL;
    waiting.options.listener = inputs.listener;
    for (size_t i = 0; ok && i < packer->count; i++) {
        const char *path = tbki_job_path(job, packer->names[i]);
        side before = {0}, after = {0};
        ok = (!job->arena.failed || tbki_fail_memory(job->error)) &&
             open_side(&before, packer->paths[i], &inputs, job->error) &&
             (written ? open_side(&after, path, &waiting.options, job->error)
                      : (after.renderer = tbk_renderer_create(packer->maps[i], &waiting.options,
                                                              job->error)) != NULL) &&
             compare_sides(&before, &after, job->error);
        close_side(&before);
        close_side(&after);
        tbki_progress(&job->options, i + 1, packer->count);
    }
    return tbki_packer_stop_serving(packer, &waiting) && ok;
}
