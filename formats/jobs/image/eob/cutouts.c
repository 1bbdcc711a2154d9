#include "jobs/image/eob/cutouts.h"

#include <stdio.h>

typedef struct finder {
    const tbk_eob_game *game;
    const tbk_options *options;
    tbki_cutout **lists;
    tbk_decorations **decorations; // for each member, once it has been read
    tbki_table seen, visited;
} finder;

static void add_shape(finder *job, const tbk_eob_member *sheet, const char *label, tbk_rect shape)
{
    if (shape.width == 0 || shape.width > TBK_SCREEN_WIDTH || shape.height == 0 ||
        shape.height > TBK_SCREEN_HEIGHT) {
        return;
    }
    size_t index = (size_t)(sheet - job->game->members);
    char key[128];
    int name_at = snprintf(key, sizeof key, "%zu ", index);
    snprintf(key + name_at, sizeof key - (size_t)name_at, "%s_x%d_y%d_%dx%d", label, shape.x,
             shape.y, shape.width, shape.height);
    tbki_entry *entry = tbki_table_put_text(&job->seen, key);
    if (entry && !entry->pointer) {
        tbki_cutout cutout = {entry->key + name_at, shape, job->lists[index]};
        entry->pointer = job->lists[index] =
            tbki_arena_copy(job->seen.arena, &cutout, 1, sizeof cutout);
    }
}

// Many walls share a decoration, and a damaged chain may be a ring.
static bool is_first_visit(finder *job, const tbk_eob_member *sheet,
                           const tbk_decoration *decoration)
{
    const void *key[] = {sheet, decoration};
    size_t known = job->visited.count;
    tbki_table_put(&job->visited, key, sizeof key);
    return job->visited.count > known;
}

static void add_chain(finder *job, const tbk_eob_member *sheet, const tbk_decorations *all,
                      size_t number)
{
    while (number < all->count && is_first_visit(job, sheet, &all->items[number])) {
        const tbk_decoration *decoration = &all->items[number];
        for (size_t slot = 0; slot < TBK_DECORATION_SLOTS; slot++) {
            size_t shape = decoration->shapes[slot];
            if (shape != TBK_NO_SHAPE && shape < all->shape_count) {
                add_shape(job, sheet, "decoration", all->shapes[shape]);
            }
        }
        number = decoration->next ? decoration->next : number;
    }
}

// Null for a damaged file, which is reported when its own turn comes.
static const tbk_decorations *read_decorations(finder *job, const tbk_eob_member *file)
{
    tbk_decorations **known = &job->decorations[file - job->game->members];
    tbk_error fault = {0};
    *known = *known ? *known : tbk_dec_read(file->bytes, NULL, job->options, &fault);
    job->seen.arena->failed |= fault.kind == TBK_ERROR_MEMORY;
    return *known;
}

static void add_decorations(finder *job, const tbk_inf_sub_level *level, bool ega)
{
    for (size_t i = 0; i < level->wall_count; i++) {
        const tbk_inf_wall *wall = &level->walls[i];
        const tbk_eob_member *sheet = tbki_eob_find_sheet(job->game, wall->sheet, ega);
        const tbk_eob_member *file = tbk_eob_find(job->game, wall->decorations);
        const tbk_decorations *decorations =
            sheet && file && wall->decoration != TBK_NO_SHAPE ? read_decorations(job, file) : NULL;
        if (decorations) {
            add_chain(job, sheet, decorations, wall->decoration);
        }
    }
}

static void add_doors_and_monsters(finder *job, const tbk_inf_sub_level *level, bool ega)
{
    static const char *const frame_names[TBK_MONSTER_FRAMES] = {
        "monster-front", "monster-side-1",   "monster-side-2",
        "monster-back",  "monster-attack-1", "monster-attack-2"};
    for (size_t slot = 0; slot < 2; slot++) {
        const tbk_inf_door *door = &level->doors[slot];
        const tbk_eob_member *sheet = tbki_eob_find_sheet(job->game, door->sheet, ega);
        for (size_t depth = 0; sheet && depth < 3; depth++) {
            add_shape(job, sheet, "door", door->door.leaves[depth]);
            add_shape(job, sheet, "door-button", door->door.buttons[depth].shape);
        }
        const tbk_inf_monster_sheet *monster = &level->monster_sheets[slot];
        sheet = tbki_eob_find_sheet(job->game, monster->sheet, ega);
        for (size_t i = 0; sheet && monster->frames && i < TBK_MONSTER_FRAMES; i++) {
            add_shape(job, sheet, frame_names[i], monster->frames[i]);
        }
    }
}

tbki_cutout **tbki_eob_find_cutouts(const tbk_eob_game *game, tbki_arena *arena,
                                    const tbk_options *options)
{
    finder job = {game,
                  options,
                  tbki_arena_alloc(arena, game->member_count, sizeof *job.lists),
                  tbki_arena_alloc(arena, game->member_count, sizeof *job.decorations),
                  .seen = {.arena = arena},
                  .visited = {.arena = arena}};
    for (size_t index = 0; !arena->failed && index < game->level_count; index++) {
        const tbk_inf *inf = tbki_eob_level(game, index);
        for (size_t sub = 0; inf && sub < inf->sub_level_count; sub++) {
            // Only the first game has its art in EGA form as well.
            for (int ega = 0; ega <= inf->first_game; ega++) {
                add_decorations(&job, &inf->sub_levels[sub], ega);
                add_doors_and_monsters(&job, &inf->sub_levels[sub], ega);
            }
        }
    }
    for (size_t i = 0; job.decorations && i < game->member_count; i++) {
        tbk_westwood_free(job.decorations[i]);
    }
    return arena->failed ? NULL : job.lists;
}
