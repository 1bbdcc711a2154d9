// A level of Eye of the Beholder, or a plain grid with its walls, in first person.
#include "tilebake-view/viewer.h"

enum { DOOR_STEP_MS = 90, MINIMAP_CELLS = 32, MINIMAP_SIDE = 128, MINIMAP_X = 184, MINIMAP_Y = 2 };

typedef struct dungeon_subject {
    subject base;
    tbk_dungeon *dungeon;
    int32_t level;
    tbk_image *view; // null once it is out of date
    picture picture;
    tbk_box plan; // the cells that are worth a minimap
    bool hide_minimap;
    struct {
        bool moving, opening;
        tbk_party place;
        int64_t due;
    } door;
} dungeon_subject;

static void forget_view(dungeon_subject *self)
{
    picture_unload(&self->picture);
    tbk_image_free(self->view);
    self->view = NULL;
}

static tbk_box find_plan(const tbk_dungeon *dungeon, tbk_party party)
{
    tbk_box plan = {party.x, party.y, 1, 1};
    for (int32_t y = 0; y < dungeon->maze.height; y++) {
        for (int32_t x = 0; x < dungeon->maze.width; x++) {
            if (tbk_dungeon_cell_kind(dungeon, x, y) != TBK_WALL_SOLID) {
                plan = tbki_box_union(plan, (tbk_box){x, y, 1, 1});
            }
        }
    }
    return plan.width < MINIMAP_CELLS - 1 && plan.height < MINIMAP_CELLS - 1
               ? tbki_box_grow(plan, 1, 1)
               : plan;
}

static bool open_dungeon(subject *base, viewer *app, const subject *previous, tbk_error *error)
{
    dungeon_subject *self = (dungeon_subject *)base;
    view_settings *settings = &app->settings;
    tbk_eob_level_options level = settings->level;
    level.map = base->document ? base->document->map : NULL;
    if (!level.level && !level.map && !level.wall_set) {
        level.level = base->game->levels[0];
    }
    self->level = level.level;
    self->dungeon = tbk_eob_level_load(base->game, &level, &base->options, error);
    if (!self->dungeon) {
        return false;
    }
    const tbk_maze *maze = &self->dungeon->maze;
    bool cut_off = settings->party.x >= maze->width || settings->party.y >= maze->height;
    if (!settings->has_party || (previous && cut_off)) {
        settings->party = tbk_party_start(self->dungeon);
        settings->has_party = true;
    }
    self->plan = find_plan(self->dungeon, settings->party);
    self->hide_minimap = previous && ((const dungeon_subject *)previous)->hide_minimap;
    base->bounds =
        (tbk_box){0, 0, TBK_SCREEN_WIDTH,
                  self->dungeon->frame ? TBK_SCREEN_HEIGHT : MINIMAP_SIDE + 2 * MINIMAP_Y};
    self->view = tbk_dungeon_view(self->dungeon, settings->party, self->dungeon->frame != NULL,
                                  &base->options, error);
    return self->view != NULL;
}

static void close_dungeon(subject *base)
{
    dungeon_subject *self = (dungeon_subject *)base;
    forget_view(self);
    tbk_eob_level_free(self->dungeon);
}

static bool draw_dungeon(subject *base, viewer *app, tbk_error *error)
{
    dungeon_subject *self = (dungeon_subject *)base;
    if (!self->view) {
        self->view = tbk_dungeon_view(self->dungeon, app->settings.party,
                                      self->dungeon->frame != NULL, &base->options, error);
    }
    if (!self->view) {
        return false;
    }
    self->picture.image = self->view;
    paint_picture(app->painter, &self->picture,
                  (tbk_rect){0, 0, self->view->width, self->view->height}, viewer_transform(app),
                  PLAIN_STYLE);
    viewer_expire(app, self->door.moving ? self->door.due : TBK_NEVER);
    return true;
}

static void draw_party(viewer *app, tbk_box cell, tbk_facing facing)
{
    tbk_point middle = tbki_box_center(cell);
    tbk_transform turn = tbki_rotation(90 * (int)facing, middle);
    tbk_point arrow[] = {{middle.x, cell.y},
                         {cell.x + cell.width, cell.y + cell.height},
                         {cell.x, cell.y + cell.height}};
    for (size_t i = 0; i < TBKI_COUNT(arrow); i++) {
        arrow[i] = tbk_transform_point(&turn, arrow[i]);
    }
    paint_convex(app->painter, arrow, TBKI_COUNT(arrow), (tbk_rgba){232, 0, 160, 255});
}

// The first of the cells that the minimap shows along a side of the plan.
static int32_t minimap_start(int32_t party, double start, double length, int32_t shown)
{
    return tbki_floor(tbki_max(tbki_min(party - shown * 0.5, start + length - shown), start));
}

// Where the game shows the party's portraits.
static void draw_minimap(subject *base, viewer *app)
{
    const dungeon_subject *self = (const dungeon_subject *)base;
    tbk_party party = app->settings.party;
    tbk_box plan = self->plan;
    int32_t shown = tbki_floor(tbki_min(tbki_max(plan.width, plan.height), MINIMAP_CELLS));
    int32_t left = minimap_start(party.x, plan.x, plan.width, shown);
    int32_t top = minimap_start(party.y, plan.y, plan.height, shown);
    double side = (double)MINIMAP_SIDE / shown;
    const tbk_maze *maze = &self->dungeon->maze;
    for (int32_t i = 0; !self->hide_minimap && i < shown * shown; i++) {
        int32_t column = i % shown, row = i / shown, x = left + column, y = top + row;
        tbk_box cell = viewer_box(
            app, (tbk_box){MINIMAP_X + column * side, MINIMAP_Y + row * side, side, side});
        bool inside = x >= 0 && y >= 0 && x < maze->width && y < maze->height;
        tbk_wall_kind kind = inside ? tbk_dungeon_cell_kind(self->dungeon, x, y) : TBK_WALL_SOLID;
        paint_box(app->painter, cell, tbk_wall_kind_color(kind));
        if (x == party.x && y == party.y) {
            draw_party(app, cell, party.facing);
        }
    }
}

static void describe_dungeon(const subject *base, const viewer *app, tbki_buffer *text)
{
    const dungeon_subject *self = (const dungeon_subject *)base;
    tbk_party party = app->settings.party;
    if (self->level) {
        text_add(text, "--level %d ", self->level);
    }
    text_add(text, "--at %d,%d,%c", party.x, party.y, "NESW"[party.facing]);
}

static bool move_door(subject *base, viewer *app, tbk_point heading, double seconds)
{
    (void)heading, (void)seconds;
    dungeon_subject *self = (dungeon_subject *)base;
    if (self->door.moving && app->time >= self->door.due) {
        self->door.moving = tbk_dungeon_step_door(self->dungeon, self->door.place.x,
                                                  self->door.place.y, self->door.opening);
        self->door.due = app->time + DOOR_STEP_MS;
        forget_view(self);
    }
    return true;
}

static void use_door(dungeon_subject *self, const viewer *app)
{
    tbk_party ahead = tbk_party_after(app->settings.party, &self->dungeon->maze, TBK_STEP_FORWARD);
    self->door.place = ahead;
    self->door.opening = tbk_dungeon_cell_kind(self->dungeon, ahead.x, ahead.y) == TBK_WALL_DOOR;
    self->door.moving = true;
    self->door.due = 0;
}

static void change_level(const dungeon_subject *self, viewer *app, SDL_Keysym key)
{
    const tbk_eob_game *game = self->base.game;
    view_settings *settings = &app->settings;
    // That of the settings, so that a level which failed to load is passed over.
    int32_t current = settings->level.level ? settings->level.level : self->level;
    size_t index = 0;
    while (index + 1 < game->level_count && game->levels[index] != current) {
        index++;
    }
    settings->level.level = game->levels[step_around(index, game->level_count, key)];
    settings->has_party = self->base.document != NULL;
    viewer_reload(app);
}

static void move_party(tbk_party *party, const tbk_dungeon *dungeon, SDL_Scancode key)
{
    static const SDL_Scancode letters[] = {[TBK_STEP_FORWARD] = SDL_SCANCODE_W,
                                           [TBK_STEP_RIGHT] = SDL_SCANCODE_D,
                                           [TBK_STEP_BACK] = SDL_SCANCODE_S,
                                           [TBK_STEP_LEFT] = SDL_SCANCODE_A};
    key = key == SDL_SCANCODE_UP ? SDL_SCANCODE_W : key == SDL_SCANCODE_DOWN ? SDL_SCANCODE_S : key;
    for (size_t step = 0; step < TBKI_COUNT(letters); step++) {
        if (key == letters[step]) {
            tbk_party_step(party, dungeon, (tbk_step)step);
        }
    }
    tbk_party_turn(party, (key == SDL_SCANCODE_E || key == SDL_SCANCODE_RIGHT) -
                              (key == SDL_SCANCODE_Q || key == SDL_SCANCODE_LEFT));
}

static bool moves_party(SDL_Keysym key)
{
    SDL_Scancode code = key.scancode;
    return (code >= SDL_SCANCODE_RIGHT && code <= SDL_SCANCODE_UP) || code == SDL_SCANCODE_W ||
           code == SDL_SCANCODE_A || code == SDL_SCANCODE_S || code == SDL_SCANCODE_D ||
           code == SDL_SCANCODE_Q || code == SDL_SCANCODE_E;
}

static void press_dungeon_key(subject *base, viewer *app, SDL_Keysym key)
{
    dungeon_subject *self = (dungeon_subject *)base;
    move_party(&app->settings.party, self->dungeon, key.scancode);
    forget_view(self);
    self->hide_minimap ^= key.sym == SDLK_g;
    if (key.sym == SDLK_SPACE && !self->door.moving) {
        use_door(self, app);
    } else if (key.sym == SDLK_n && base->game->level_count > 0) {
        change_level(self, app, key);
    } else if (key.sym == SDLK_TAB) {
        viewer_show_pictures(app, true);
    }
}

const subject_type dungeon_type = {
    .size = sizeof(dungeon_subject),
    .keys = "W, S, Up, Down\tstep\n"
            "A, D\tstrafe\n"
            "Q, E, Left, Right\tturn\n"
            "Space\topen or shut the door ahead\n"
            "G\tminimap\n"
            "N, Shift+N\tthe next level, the one before\n"
            "Tab\tthe pictures\n",
    .fills_window = true,
    .takes_arrows = true,
    .open = open_dungeon,
    .close = close_dungeon,
    .draw = draw_dungeon,
    .status = describe_dungeon,
    .press = press_dungeon_key,
    .repeats = moves_party,
    .annotate = draw_minimap,
    .advance = move_door,
};
