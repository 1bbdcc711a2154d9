#include <tilebake/pack.h>

#include "atlas/descriptors.h"
#include "base/file.h"
#include "base/options.h"
#include "base/path.h"
#include "base/text.h"
#include "base/thread.h"
#include "jobs/image/pack/packer.h"

#include <tilebake/phaser.h>

static bool add_file(tbki_job *job, const char *stem, const char *extension,
                     tbk_produce_fn *produce, void *user)
{
    const char *name = tbki_namer_take(&job->namer, stem, extension);
    return name ? tbk_outputs_add(job->outputs, name, produce, user, job->error)
                : tbki_fail_memory(job->error);
}

// ---- Textures

static bool write_texture(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    const tbki_packer *packer = user;
    const tbki_buffer *textures = &packer->packing.textures;
    const tbki_texture *texture = TBKI_ITEMS(tbki_texture, *textures)[index];
    tbk_options options = tbki_job_task_options(&packer->job, TBKI_ITEM_COUNT(*textures));
    return tbk_outputs_add_image(packer->job.outputs, texture->name, texture->image, &options,
                                 error);
}

static bool write_textures(tbki_packer *packer)
{
    tbki_job *job = &packer->job;
    tbki_packing *packing = &packer->packing;
    size_t count = TBKI_ITEM_COUNT(packing->textures);
    bool ok = tbki_parallel(&job->options, count, write_texture, packer, job->error);
    for (size_t i = 0; ok && packing->settings.texture_packer && i < count; i++) {
        tbki_texture *texture = TBKI_ITEMS(tbki_texture, packing->textures)[i];
        ok = add_file(job, tbki_path_with_extension(&job->arena, texture->name, ""), ".json",
                      tbki_write_texture_packer, texture);
    }
    return ok && (!packing->settings.libgdx ||
                  add_file(job, packing->settings.name, ".atlas", tbki_write_libgdx, packing));
}

// ---- Loose pictures

typedef struct picture_loader {
    const tbki_packer *packer;
    tbk_sprite *sprites;
} picture_loader;

static bool load_picture(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    const picture_loader *loader = user;
    const tbki_packer *packer = loader->packer;
    tbk_image *image = tbk_image_load(packer->paths[index], &packer->job.options, error);
    if (image) {
        loader->sprites[index] =
            (tbk_sprite){packer->names[index], image, {0, 0, image->width, image->height}};
    }
    return image;
}

static bool pack_pictures(tbki_packer *packer, tbk_pack_report *report)
{
    tbki_job *job = &packer->job;
    tbki_packing *packing = &packer->packing;
    const tbk_pack_options *asked = &packing->settings;
    if (asked->verify || asked->extension || asked->embed_tilesets || asked->keep_tilesets.count ||
        asked->keep_classes.count) {
        tbki_warn(&job->options, TBKI_NOWHERE,
                  "there are only pictures to pack, so the options for maps are ignored");
    }
    packing->settings.texture_packer |= !packing->settings.libgdx;
    tbk_sprite *sprites = tbki_arena_alloc(&job->arena, packer->count, sizeof *sprites);
    if (!sprites) {
        return tbki_fail_memory(job->error);
    }
    picture_loader loader = {packer, sprites};
    bool ok = tbki_parallel(&job->options, packer->count, load_picture, &loader, job->error) &&
              tbki_packing_add_sprites(packing, sprites, packer->count, job->error);
    for (size_t i = 0; i < packer->count; i++) {
        tbki_count_texture(&report->before, sprites[i].area.width, sprites[i].area.height);
        tbk_image_free((tbk_image *)sprites[i].image);
    }
    report->before.tiles = report->after.tiles = packer->count;
    return ok && tbki_packing_measure(packing, report, job->error) && write_textures(packer);
}

// ---- Maps

static bool pack_tiles(tbki_packer *packer, tbk_pack_report *report)
{
    tbki_packing *packing = &packer->packing;
    tbk_error *error = packer->job.error;
    bool ok = true;
    for (size_t i = 0; ok && i < packer->count; i++) {
        ok = tbk_map_detach_templates(packer->maps[i], error) &&
             tbki_packing_gather(packing, packer->maps[i], error);
    }
    bool has_descriptors = packing->settings.texture_packer || packing->settings.libgdx;
    return ok && tbki_packing_complete(packing, error) && tbki_packing_fold(packing, error) &&
           tbki_packing_paginate(packing, error) && tbki_packing_build(packing, error) &&
           (!has_descriptors || tbki_packing_name_tiles(packing, error)) &&
           tbki_packing_warn_of_losses(packing, error) &&
           tbki_packing_measure(packing, report, error);
}

static bool embeds_all_tilesets(const tbk_map *map)
{
    for (size_t i = 0; i < map->tilesets.count; i++) {
        if (map->tilesets.items[i]->source[0]) {
            return false;
        }
    }
    return true;
}

// Gives a map the tilesets' files in its own syntax, and writes each for the first that needs it.
static bool link_tileset_files(tbki_packer *packer, size_t index, tbki_table *written)
{
    tbki_job *job = &packer->job;
    const tbk_map *map = packer->maps[index];
    const char *extension =
        tbk_file_extension(TBK_FILE_TILESET, tbk_path_syntax(packer->names[index]));
    for (size_t i = 0; i < map->tilesets.count; i++) {
        tbk_tileset_ref *ref = map->tilesets.items[i];
        const tbk_document *tileset = ref->tileset->document;
        const char *name =
            tbki_path_with_extension(&job->arena, tbki_path_name(tileset->path), extension);
        tbki_entry *entry = tbki_table_put_text(written, name);
        if (!entry || !tbki_refer_to(map->document, &ref->source, tbki_job_path(job, name))) {
            return tbki_fail_memory(job->error);
        }
        if (entry->number++ == 0 && !tbki_job_add_document(job, name, tileset)) {
            return false;
        }
    }
    return true;
}

// Leaves a map as it will be saved.
static bool finish_map(tbki_packer *packer, size_t index, tbki_table *written_tilesets)
{
    tbk_map *map = packer->maps[index];
    tbk_error *error = packer->job.error;
    bool embeds = packer->packing.settings.embed_tilesets || embeds_all_tilesets(map);
    const char *path = tbki_job_path(&packer->job, packer->names[index]);
    return ((path && tbk_document_move(map->document, path)) || tbki_fail_memory(error)) &&
           tbki_packing_renumber(&packer->packing, map, error) &&
           tbki_packer_bring_files(packer, map->document, &map->node) &&
           tbki_bundle_unpack_images(&packer->bundle, map->document, packer->names[index], error) &&
           (embeds ? tbk_map_embed_tilesets(map, error)
                   : link_tileset_files(packer, index, written_tilesets));
}

static bool finish_maps(tbki_packer *packer)
{
    tbki_job *job = &packer->job;
    packer->bundle.prefix = packer->packing.settings.name;
    bool ok = true;
    for (size_t i = 0; ok && i < packer->count; i++) {
        ok = tbki_bundle_expect(&packer->bundle, packer->paths[i], packer->names[i], job->error);
    }
    for (size_t i = 0; ok && i < TBKI_ITEM_COUNT(packer->packing.pages); i++) {
        tbk_tileset *tileset = TBKI_ITEMS(tbki_page, packer->packing.pages)[i]->tileset;
        ok = tbki_packer_bring_files(packer, tileset->document, &tileset->node);
    }
    tbki_table written_tilesets = {.arena = &job->arena};
    for (size_t i = 0; ok && i < packer->count; i++) {
        ok = finish_map(packer, i, &written_tilesets);
    }
    return ok;
}

static bool write_map(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    const tbki_packer *packer = user;
    tbk_options options = tbki_job_task_options(&packer->job, packer->count);
    tbki_progress(&packer->job.options, index, packer->count);
    tbk_save_options save = {.omit_hints = packer->packing.settings.engine};
    return tbk_outputs_add_document(packer->job.outputs, packer->names[index],
                                    packer->maps[index]->document, &save, &options, error);
}

static bool adapt_to_phaser(tbki_packer *packer)
{
    tbk_error *error = packer->job.error;
    tbki_waiting_files waiting;
    bool ok = tbki_packer_serve_outputs(packer, &waiting);
    for (size_t i = 0; ok && i < packer->count; i++) {
        tbk_map *map = packer->maps[i];
        ok = tbk_map_adapt_to_phaser(map, &waiting.options, error) &&
             tbki_bundle_unpack_images(&packer->bundle, map->document, packer->names[i], error);
    }
    return tbki_packer_stop_serving(packer, &waiting) && ok;
}

static bool write_each_map(tbki_packer *packer)
{
    return tbki_parallel(&packer->job.options, packer->count, write_map, packer, packer->job.error);
}

static bool write_maps(tbki_packer *packer)
{
    bool verifies = packer->packing.settings.verify;
    if (packer->packing.settings.engine == TBK_ENGINE_PHASER) {
        // Only Phaser draws what is adapted to it, so that is verified beforehand.
        return (!verifies || tbki_packer_verify(packer, false)) && adapt_to_phaser(packer) &&
               write_each_map(packer);
    }
    return write_each_map(packer) && (!verifies || tbki_packer_verify(packer, true));
}

static bool pack_maps(tbki_packer *packer, tbk_pack_report *report)
{
    tbki_job *job = &packer->job;
    const tbk_pack_options *settings = &packer->packing.settings;
    tbki_id_table ids = {&packer->packing, packer->maps, packer->names, packer->count};
    report->maps = packer->count;
    const char *table = tbki_namer_take(
        &job->namer, tbki_arena_format(&job->arena, "%s-ids", settings->name), ".json");
    return (table || tbki_fail_memory(job->error)) && pack_tiles(packer, report) &&
           write_textures(packer) &&
           tbk_outputs_add(job->outputs, table, tbki_write_id_table, &ids, job->error) &&
           finish_maps(packer) && write_maps(packer) &&
           tbki_packer_warn_of_leftovers(packer, table);
}

// A lone map lends its name, so that maps can be packed one by one into the same folder.
static bool choose_name(tbki_packer *packer)
{
    const char **name = &packer->packing.settings.name;
    if (!*name) {
        *name = packer->maps && packer->count == 1
                    ? tbki_path_stem(&packer->job.arena, packer->names[0])
                    : "atlas";
    }
    *name = tbki_path_safe_name(&packer->job.arena, *name);
    return *name || tbki_fail_memory(packer->job.error);
}

static bool suit_engine(tbk_pack_options *settings, tbk_error *error)
{
    if (settings->engine != TBK_ENGINE_PHASER) {
        return true;
    }
    settings->embed_tilesets = true;
    settings->extension = settings->extension ? settings->extension : ".json";
    bool is_json = tbki_equal_nocase(settings->extension, ".json") ||
                   tbki_equal_nocase(settings->extension, ".tmj");
    return (is_json && !settings->mixed_sizes) ||
           tbki_fail(error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE,
                     "Phaser reads only JSON (.json or .tmj), and no tilesets of mixed sizes");
}

bool tbk_pack_files(const char *const *inputs, size_t input_count, const char *folder,
                    const tbk_pack_options *pack, tbk_pack_report *report,
                    const tbk_options *options, tbk_error *error)
{
    tbki_packer packer = {.bundle = {&packer.job, .files.arena = &packer.job.arena},
                          .left_out.arena = &packer.job.arena};
    tbki_job *job = &packer.job;
    if (!tbki_job_start(job, tbk_outputs_in_folder, folder, options, error)) {
        return tbki_job_finish(job, false);
    }
    packer.packing = (tbki_packing){.options = &job->options,
                                    .arena = &job->arena,
                                    .namer = &job->namer,
                                    .folder = tbk_outputs_folder(job->outputs)};
    if (pack) {
        packer.packing.settings = *pack;
    }
    tbk_pack_report totals = {0};
    bool ok = suit_engine(&packer.packing.settings, error) &&
              tbki_packing_start(&packer.packing, error) &&
              tbki_packer_find_inputs(&packer, inputs, input_count) && choose_name(&packer) &&
              tbki_packer_spare_unless_rerun(&packer) &&
              (packer.maps ? pack_maps(&packer, &totals) : pack_pictures(&packer, &totals));
    tbki_packing_free(&packer.packing);
    for (size_t i = 0; packer.maps && i < packer.count; i++) {
        tbk_map_free(packer.maps[i]);
    }
    if (report) {
        *report = totals;
    }
    return tbki_job_finish(job, ok);
}
