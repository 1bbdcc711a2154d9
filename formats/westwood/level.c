// Gathers what a level's description names into a dungeon that can be drawn and walked.
#include "westwood/level.h"

#include "base/path.h"
#include "base/text.h"

typedef struct loader {
    const tbk_eob_game *game;
    tbk_eob_level_options wanted;
    const tbk_eob_member *description; // null, with the next two, for a map without a level
    const tbk_inf *inf;
    const tbk_inf_sub_level *level;
    tbk_dungeon *dungeon;
    void **parsed; // for each member, once it has been read
    const tbk_options *options;
    tbk_error *error;
} loader;

void tbki_eob_define_walls(const tbk_inf_sub_level *level, bool decorates, tbk_wall *walls)
{
    static const tbk_decorations none_yet;
    for (size_t i = 0; i < level->wall_count; i++) {
        const tbk_inf_wall *wall = &level->walls[i];
        walls[wall->id] =
            (tbk_wall){wall->type, wall->action, wall->flags, wall->decoration,
                       decorates && wall->decoration != TBK_NO_SHAPE ? &none_yet : NULL};
    }
}

void tbki_eob_reset_walls(tbk_wall *walls)
{
    for (size_t id = 0; id < 256; id++) {
        walls[id] = tbk_wall_default((uint8_t)id);
    }
}

static bool is_wanted(const loader *job, size_t index)
{
    if (job->wanted.level) {
        return job->game->levels[index] == job->wanted.level;
    }
    const tbk_inf *inf = tbki_eob_level(job->game, index);
    return inf && job->wanted.wall_set &&
           tbki_equal_nocase(inf->sub_levels[0].wall_set, job->wanted.wall_set);
}

static bool choose_level(loader *job)
{
    const tbk_eob_game *game = job->game;
    size_t index = 0;
    while (index < game->level_count && !is_wanted(job, index)) {
        index++;
    }
    bool found = index < game->level_count;
    if (job->wanted.level ? !found : game->level_count == 0 && !job->wanted.map) {
        return tbki_fail(job->error, TBK_ERROR_NOT_FOUND, tbki_in_file(game->path),
                         "there is no LEVEL%d.INF here", job->wanted.level ? job->wanted.level : 1);
    }
    if (game->level_count == 0) {
        return true;
    }
    const tbk_eob_member *member = tbki_eob_of(game)->descriptions[found ? index : 0];
    job->description = member;
    job->inf = tbki_eob_check(member, job->error)
                   ? tbki_result_adopt(job->dungeon, tbk_inf_read(member->bytes, member->path,
                                                                  job->options, job->error))
                   : NULL;
    if (!job->inf) {
        return false;
    }
    if (job->wanted.sub_level >= job->inf->sub_level_count) {
        return tbki_fail(job->error, TBK_ERROR_NOT_FOUND, tbki_in_file(member->path),
                         "there is no sub-level %zu; the last is %zu", job->wanted.sub_level,
                         job->inf->sub_level_count - 1);
    }
    job->level = &job->inf->sub_levels[job->wanted.sub_level];
    job->dungeon->first_game = job->inf->first_game;
    return true;
}

static bool fail_missing(const loader *job, const char *name, const char *extension)
{
    return tbki_fail(job->error, TBK_ERROR_NOT_FOUND, tbki_in_file(job->game->path),
                     "the view needs %s%s, which is not here", name, extension);
}

// The one that was asked for, or else the level's, or else the game's first. Null after a failure.
static const char *wall_set_stem(const loader *job)
{
    if (job->wanted.wall_set || job->level) {
        return job->wanted.wall_set ? job->wanted.wall_set : job->level->wall_set;
    }
    for (size_t i = 0; i < job->game->member_count; i++) {
        const tbk_eob_member *member = &job->game->members[i];
        if (member->kind == TBK_EOB_WALL_TILES) {
            const char *stem = tbki_path_stem(tbki_result_arena(job->dungeon), member->name);
            if (!stem) {
                tbki_fail_memory(job->error);
            }
            return stem;
        }
    }
    fail_missing(job, "a wall set's ", job->wanted.ega ? ".ECN" : ".VCN");
    return NULL;
}

static bool load_wall_set(loader *job)
{
    const tbk_eob_game *game = job->game;
    const char *stem = wall_set_stem(job);
    if (!stem) {
        return false;
    }
    const tbk_eob_member *tiles = tbki_eob_find_tiles(game, stem, job->wanted.ega);
    const tbk_eob_member *codes = tiles ? tbki_eob_find_partner(game, tiles) : NULL;
    if (!tiles) {
        return fail_missing(job, stem, job->wanted.ega ? ".ECN" : ".VCN");
    }
    job->wanted.ega = tbki_eob_is_ega(tiles);
    if (!codes) {
        return fail_missing(job, stem, job->wanted.ega ? ".EMP" : ".VMP");
    }
    bool is_levels_own =
        job->level && !job->wanted.ega && tbki_equal_nocase(stem, job->level->wall_set);
    const tbk_eob_member *colors = is_levels_own ? tbki_eob_level_palette(game, job->level) : tiles;
    if (!tbk_eob_palette(game, colors, &job->dungeon->palette)) {
        tbki_eob_warn_of_grey(tiles, job->options);
    }
    return tbki_eob_read_wall_set(tiles, codes, job->dungeon, &job->dungeon->wall_set, job->options,
                                  job->error);
}

static tbk_cps *read_picture(const loader *job, const tbk_eob_member *member)
{
    tbk_cps *picture = tbk_cps_read(member->bytes, member->path, job->options, job->error);
    for (size_t i = 0; picture && tbki_eob_is_ega(member) && i < TBK_SCREEN_SIZE; i++) {
        picture->screen[i] &= 15;
    }
    return picture;
}

// Reads a picture or decorations once. `*art` is null, with a warning, if the game lacks them.
static bool load_art(const loader *job, const char *name, tbk_eob_kind kind, const void **art)
{
    const tbk_eob_member *member = kind == TBK_EOB_PICTURE
                                       ? tbki_eob_find_sheet(job->game, name, job->wanted.ega)
                                       : tbk_eob_find(job->game, name);
    *art = NULL;
    if (!member || (member->kind == TBK_EOB_PICTURE) != (kind == TBK_EOB_PICTURE)) {
        tbki_warn(job->options, tbki_in_file(job->game->path),
                  "%s%s is not here, so its shapes are left out", name,
                  kind == TBK_EOB_PICTURE ? ".CPS" : "");
        return true;
    }
    void **parsed = &job->parsed[member - job->game->members];
    if (!*parsed && tbki_eob_check(member, job->error)) {
        *parsed =
            tbki_result_adopt(job->dungeon, kind == TBK_EOB_PICTURE
                                                ? (void *)read_picture(job, member)
                                                : (void *)tbk_dec_read(member->bytes, member->path,
                                                                       job->options, job->error));
    }
    *art = *parsed;
    return *parsed;
}

static bool load_screen(const loader *job, const char *stem, const uint8_t **screen)
{
    const void *picture;
    bool ok = load_art(job, stem, TBK_EOB_PICTURE, &picture);
    *screen = picture ? ((const tbk_cps *)picture)->screen : NULL;
    return ok;
}

static bool load_walls(const loader *job)
{
    if (!job->level) {
        return true;
    }
    // A later sub-level keeps the first one's wall types, but not its decorations.
    tbki_eob_define_walls(&job->inf->sub_levels[0], false, job->dungeon->walls);
    tbki_eob_define_walls(job->level, true, job->dungeon->walls);
    const char *loaded = NULL; // commands in a row share their art, and its name
    const uint8_t *screen = NULL;
    const void *decorations = NULL;
    for (size_t i = 0; i < job->level->wall_count; i++) {
        const tbk_inf_wall *command = &job->level->walls[i];
        tbk_wall *wall = &job->dungeon->walls[command->id];
        if (command->decoration == TBK_NO_SHAPE || !wall->decorations) {
            continue;
        }
        if (command->sheet != loaded &&
            !(load_screen(job, command->sheet, &screen) &&
              load_art(job, command->decorations, TBK_EOB_DECORATIONS, &decorations))) {
            return false;
        }
        loaded = command->sheet;
        wall->screen = screen;
        wall->decorations = decorations ? decorations : wall->decorations;
    }
    return true;
}

static tbk_door_motion first_game_motion(int32_t level)
{
    static const int32_t last_levels[] = {3, 6, 9, 11};
    size_t group = 0;
    while (group < TBKI_COUNT(last_levels) && level > last_levels[group]) {
        group++;
    }
    return (tbk_door_motion)(TBK_DOOR_LEVELS_1_TO_3 + group);
}

static bool load_doors(const loader *job)
{
    for (size_t slot = 0; job->level && slot < 2; slot++) {
        const tbk_inf_door *described = &job->level->doors[slot];
        tbk_door *door = &job->dungeon->doors[slot];
        *door = described->door;
        if (job->inf->first_game) {
            door->motion = first_game_motion(job->description->level);
        }
        if (described->sheet[0] && !load_screen(job, described->sheet, &door->screen)) {
            return false;
        }
    }
    return true;
}

static bool load_frame(const loader *job)
{
    return !tbki_eob_find_sheet(job->game, "PLAYFLD", job->wanted.ega) ||
           load_screen(job, "PLAYFLD", &job->dungeon->frame);
}

static bool load_maze(const loader *job)
{
    const tbk_map *map = job->wanted.map;
    tbki_eob_reset_walls(job->dungeon->walls);
    if (map && !tbki_is_floor_plan(map)) {
        return tbki_eob_use_grid(job->dungeon, map, job->options, job->error);
    }
    tbk_maze *maze = NULL;
    if (map) {
        maze = tbki_floor_plan_read(map, job->options, job->error);
    } else if (job->level) {
        const tbk_eob_member *member = tbk_eob_find(job->game, job->level->maze);
        if (member ? tbki_eob_check(member, job->error) : fail_missing(job, job->level->maze, "")) {
            maze = tbk_maz_read(member->bytes, member->path, job->options, job->error);
        }
    }
    if (!maze) {
        return false;
    }
    tbki_result_adopt(job->dungeon, maze);
    job->dungeon->maze = *maze;
    return load_walls(job);
}

tbk_dungeon *tbk_eob_level_load(const tbk_eob_game *game, const tbk_eob_level_options *level,
                                const tbk_options *options, tbk_error *error)
{
    loader job = {.game = game,
                  .wanted = level ? *level : (tbk_eob_level_options){0},
                  .dungeon = tbki_result_create(sizeof *job.dungeon, options, error),
                  .options = options,
                  .error = error};
    if (!job.dungeon) {
        return NULL;
    }
    job.parsed = tbki_result_alloc(job.dungeon, game->member_count, sizeof *job.parsed, error);
    return tbki_result_finish(job.dungeon, job.parsed && choose_level(&job) &&
                                               load_wall_set(&job) && load_maze(&job) &&
                                               load_doors(&job) && load_frame(&job));
}

void tbk_eob_level_free(tbk_dungeon *dungeon)
{
    tbk_westwood_free(dungeon);
}
