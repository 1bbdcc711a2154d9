// The window and its frames.
#include "tilebake-view/viewer.h"

#include "image/save.h"

#include <math.h>
#include <string.h>

static const char common_keys[] = "Wheel, PgUp, PgDn\tzoom\n"
                                  "Drag\tscroll\n"
                                  "Home, M\tfit all of it\n"
                                  "K\tkeep the camera inside\n"
                                  "F\tnearest or linear filter\n"
                                  "R\treload\n"
                                  "H, F1\tthis help\n"
                                  "Esc\tquit\n";

static bool start_video(tbk_error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // Finding no display, SDL picks a driver whose windows nobody can see.
    bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    if (started &&
        (SDL_getenv("SDL_VIDEODRIVER") || strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0)) {
        return true;
    }
    return tbki_fail(error, TBK_ERROR_UNSUPPORTED, TBKI_NOWHERE,
                     "there is no display to open a window on; `tilebake render` draws a map or "
                     "tileset to a PNG without one");
}

bool viewer_start(viewer *self, const view_settings *settings, const tbk_options *options,
                  tbk_error *error)
{
    *self = (viewer){.settings = *settings,
                     .options = *options,
                     .camera = tbk_camera_start(settings->width, settings->height),
                     .time = settings->time};
    self->camera.min_zoom = settings->min_zoom;
    self->camera.max_zoom = settings->max_zoom;
    if (!start_video(error)) {
        return false;
    }
    self->window = SDL_CreateWindow(
        "tilebake-view", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, settings->width,
        settings->height, SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!self->window) {
        return fail_sdl(error, "open a window");
    }
    SDL_StopTextInput(); // or an input method would take the keys
    self->painter = painter_create(self->window, error);
    return self->painter != NULL;
}

void viewer_stop(viewer *self)
{
    subject_free(self->subject);
    watch_free(&self->watch);
    SDL_free(self->path);
    painter_free(self->painter);
    // No SDL_Quit: it can destroy the window before a wake-up that SDL sent over a second X
    // connection arrives, and Xlib then exits with status 1. The window goes with the process.
}

// The camera as if the screen ended where the subject's side panel begins.
static tbk_camera beside_panel(const viewer *self)
{
    tbk_camera camera = self->camera;
    double side =
        SDL_GetWindowFlags(self->window) & SDL_WINDOW_SHOWN ? self->subject->type->side_width : 0;
    camera.width -= tbki_min(side, camera.width / 2);
    return camera;
}

static void adopt(viewer *self, tbk_camera narrow)
{
    self->camera.zoom = narrow.zoom;
    self->camera.center = narrow.center;
    tbk_camera_scroll(&self->camera, (tbk_point){(self->camera.width - narrow.width) / 2, 0});
}

void viewer_fit(viewer *self)
{
    tbk_camera camera = beside_panel(self);
    tbk_camera_fit(&camera, self->subject->bounds);
    adopt(self, camera);
    self->framed = false;
}

void viewer_frame_subject(viewer *self)
{
    const view_settings *settings = &self->settings;
    tbk_camera camera = beside_panel(self);
    tbk_camera_fit(&camera, self->subject->bounds);
    double usual = self->subject->type->fills_window ? tbki_max(floor(camera.zoom), 1) : 1;
    camera.zoom =
        tbki_clamp(settings->zoom > 0 ? settings->zoom : usual, camera.min_zoom, camera.max_zoom);
    tbk_camera_center(&camera, self->subject->bounds);
    adopt(self, camera);
    self->camera.center = settings->has_center ? settings->center : self->camera.center;
    self->framed = true;
}

void viewer_resize(viewer *self, double width, double height)
{
    self->camera.width = width;
    self->camera.height = height;
    if (self->framed) {
        viewer_frame_subject(self);
    }
}

void viewer_expire(viewer *self, int64_t time)
{
    self->next_change = time < self->next_change ? time : self->next_change;
}

tbk_transform viewer_transform(const viewer *self)
{
    tbk_point origin = tbk_camera_to_screen(&self->camera, (tbk_point){0, 0});
    return (tbk_transform){
        .xx = self->camera.zoom, .yy = self->camera.zoom, .dx = origin.x, .dy = origin.y};
}

tbk_box viewer_box(const viewer *self, tbk_box pixels)
{
    tbk_point corner = tbk_camera_to_screen(&self->camera, (tbk_point){pixels.x, pixels.y});
    return (tbk_box){corner.x, corner.y, pixels.width * self->camera.zoom,
                     pixels.height * self->camera.zoom};
}

static bool draw_art(viewer *self, double density, tbk_rgba background, tbk_error *error)
{
    if (self->settings.clamp) {
        tbk_camera_clamp(&self->camera, self->subject->bounds);
    }
    self->next_change = TBK_NEVER;
    self->painter->linear = self->settings.linear;
    painter_begin(self->painter, self->camera.width, self->camera.height, density, background);
    return self->subject->type->draw(self->subject, self, error);
}

static void draw_status(viewer *self)
{
    const view_settings *settings = &self->settings;
    tbki_buffer text = {0};
    self->subject->type->status(self->subject, self, &text);
    text_add(&text, "  |  %.0f%% %s%s%s  |  H: help", self->camera.zoom * 100,
             settings->linear ? "linear" : "nearest", settings->unpadded ? ", unpadded" : "",
             settings->clamp ? ", clamped" : "");
    paint_panel(self->painter, (tbk_point){0, self->camera.height}, &text, PANEL_DARK);
}

static void draw_notices(viewer *self)
{
    const tbk_error *problem =
        self->problem.kind != TBK_ERROR_NONE ? &self->problem : self->subject->flaw;
    tbki_buffer text = {0};
    tbk_box above = {0};
    if (problem) {
        char line[sizeof *problem];
        text_add(&text, "%s", tbk_error_format(problem, "error", line, sizeof line));
        above = paint_panel(self->painter, (tbk_point){0, 0}, &text, PANEL_RED);
    }
    if (self->help) {
        tbki_buffer keys = {0};
        text_add(&keys, "%s\n%s", self->subject->type->keys, common_keys);
        paint_panel(self->painter, (tbk_point){0, above.y + above.height + PANEL_GAP}, &keys,
                    PANEL_DARK);
    }
}

void viewer_draw(viewer *self)
{
    int width, height;
    SDL_GetRendererOutputSize(self->painter->renderer, &width, &height);
    tbk_color own = self->subject->background;
    tbk_rgba background =
        own.set ? (tbk_rgba){own.r, own.g, own.b, 255} : (tbk_rgba){40, 42, 48, 255};
    draw_art(self, width / self->camera.width, background, &self->problem);
    if (self->subject->type->annotate) {
        self->subject->type->annotate(self->subject, self);
    }
    draw_status(self);
    draw_notices(self);
    painter_end(self->painter, &self->problem);
    SDL_RenderPresent(self->painter->renderer);
}

// Into a texture, since a window has no alpha, and a desktop may cover or resize it.
bool viewer_screenshot(viewer *self, const char *path, tbk_error *error)
{
    SDL_Renderer *renderer = self->painter->renderer;
    SDL_Texture *target =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                          self->settings.width, self->settings.height);
    if (!target || SDL_SetRenderTarget(renderer, target) != 0) {
        return fail_sdl(error, "draw a frame of this size");
    }
    const subject *shown = self->subject;
    bool drawn = draw_art(self, 1, (tbk_rgba){0}, error) && painter_end(self->painter, error) &&
                 (!shown->gap_seen || tbki_fail_with(error, shown->gap_seen));
    tbk_image *frame = drawn ? painter_read(self->painter, &shown->options, error) : NULL;
    bool saved = frame && tbki_image_save_derived(frame, path, &shown->options, error);
    tbk_image_free(frame);
    SDL_DestroyTexture(target);
    return saved;
}
