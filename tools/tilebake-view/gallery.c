// A game's pictures, wall tiles and fonts as a subject, one at a time.
#include "tilebake-view/viewer.h"

typedef struct gallery {
    subject base;
    const tbk_eob_member *member;
    tbk_image *image;
    picture picture;
    tbk_error damage;
} gallery;

static bool is_picture(const tbk_eob_member *member)
{
    return member->kind == TBK_EOB_PICTURE || member->kind == TBK_EOB_WALL_TILES ||
           member->kind == TBK_EOB_FONT;
}

static void close_gallery(subject *base)
{
    gallery *self = (gallery *)base;
    picture_unload(&self->picture);
    tbk_image_free(self->image);
}

// A damaged picture shows as its error, so that one can go on to the next.
static void show(gallery *self, const tbk_eob_member *member)
{
    close_gallery(&self->base);
    self->member = member;
    self->image = tbk_eob_image(self->base.game, member, NULL, &self->base.options, &self->damage);
    self->picture.image = self->image;
    self->base.flaw = self->base.gap_seen = self->image ? NULL : &self->damage;
    if (self->image) {
        self->base.bounds = (tbk_box){0, 0, self->image->width, self->image->height};
    }
}

static bool open_gallery(subject *base, viewer *app, const subject *previous, tbk_error *error)
{
    const tbk_eob_game *game = base->game;
    const char *name = previous ? ((const gallery *)previous)->member->name : app->settings.picture;
    const tbk_eob_member *member = name ? tbk_eob_find(game, name) : NULL;
    for (size_t i = 0; !name && !member && i < game->member_count; i++) {
        member = is_picture(&game->members[i]) ? &game->members[i] : NULL;
    }
    if (!member || !is_picture(member)) {
        return tbki_fail(error, TBK_ERROR_NOT_FOUND, tbki_in_file(game->path),
                         "there is no picture %s here", name ? name : "of Eye of the Beholder");
    }
    show((gallery *)base, member);
    return true;
}

static bool draw_gallery(subject *base, viewer *app, tbk_error *error)
{
    (void)error;
    gallery *self = (gallery *)base;
    if (self->image) {
        paint_picture(app->painter, &self->picture,
                      (tbk_rect){0, 0, self->image->width, self->image->height},
                      viewer_transform(app), PLAIN_STYLE);
    }
    return true;
}

static void describe_gallery(const subject *base, const viewer *app, tbki_buffer *text)
{
    (void)app;
    const tbk_eob_member *member = ((const gallery *)base)->member;
    text_add(text, "%s%s%s", member->name, member->archive[0] ? " in " : "", member->archive);
}

static void press_gallery_key(subject *base, viewer *app, SDL_Keysym key)
{
    gallery *self = (gallery *)base;
    const tbk_eob_game *game = base->game;
    if (key.sym == SDLK_n) {
        size_t index = (size_t)(self->member - game->members);
        do {
            index = step_around(index, game->member_count, key);
        } while (!is_picture(&game->members[index]));
        show(self, &game->members[index]);
        viewer_frame_subject(app);
    } else if (key.sym == SDLK_TAB) {
        viewer_show_pictures(app, false);
    }
}

const subject_type gallery_type = {
    .size = sizeof(gallery),
    .keys = "N, Shift+N\tthe next picture, the one before\n"
            "Tab\tthe levels\n"
            "Arrows, WASD\tscroll\n",
    .fills_window = true,
    .open = open_gallery,
    .close = close_gallery,
    .draw = draw_gallery,
    .status = describe_gallery,
    .press = press_gallery_key,
};
