// The loop: keys, the mouse and changed files in, and a frame out only when one is due.
#include "tilebake-view/viewer.h"

#include <math.h>

enum { POLL_MS = 100, SHORTEST_FRAME_MS = 6, SCROLL_SPEED = 600 }; // points a second
enum { CLICK_TRAVEL = 4 }; // points that the mouse may move in a click

static const double ZOOM_STEP = 1.189207115002721; // four steps double the zoom
static const double FIRST_FRAME = 1.0 / 60;        // seconds

typedef struct loop {
    viewer *app;
    bool running, stale;
    bool tapped[SDL_NUM_SCANCODES]; // since the last frame, however briefly
    bool moving, dragging;
    int travel;
    double began, advanced, drawn, polled; // milliseconds
} loop;

static double now(void)
{
    return (double)SDL_GetPerformanceCounter() * 1000 / (double)SDL_GetPerformanceFrequency();
}

size_t step_around(size_t index, size_t count, SDL_Keysym key)
{
    size_t step = key.mod & KMOD_SHIFT ? count - 1 : 1;
    return key.sym == SDLK_n && count > 0 ? (index + step) % count : index;
}

static void zoom_by(viewer *self, double steps, tbk_point pivot)
{
    // Steps that lead back to a whole zoom must give it exactly.
    double zoom = self->camera.zoom * pow(ZOOM_STEP, steps);
    tbk_camera_zoom(&self->camera, fabs(zoom - round(zoom)) < 1e-9 ? round(zoom) : zoom, pivot);
    self->framed = false;
}

static void press(loop *self, SDL_Keysym key)
{
    viewer *app = self->app;
    tbk_point middle = {app->camera.width / 2, app->camera.height / 2};
    switch (key.sym) {
    case SDLK_ESCAPE:
        self->running = app->help;
        app->help = false;
        break;
    case SDLK_h:
    case SDLK_F1:
        app->help = !app->help;
        break;
    case SDLK_PAGEUP:
    case SDLK_PAGEDOWN:
        zoom_by(app, key.sym == SDLK_PAGEUP ? 1 : -1, middle);
        break;
    case SDLK_HOME:
    case SDLK_m:
        viewer_fit(app);
        break;
    case SDLK_k:
        app->settings.clamp = !app->settings.clamp;
        break;
    case SDLK_f:
        app->settings.linear = !app->settings.linear;
        break;
    case SDLK_r:
        viewer_reload(app);
        break;
    default:
        app->subject->type->press(app->subject, app, key);
    }
}

// Under a layout without Latin letters, a key counts as the one in its place on a US keyboard.
static SDL_Keysym as_latin(SDL_Keysym key)
{
    if (key.sym > 0x7F && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
        key.sym = SDLK_a + (SDL_Keycode)(key.scancode - SDL_SCANCODE_A);
    }
    return key;
}

// SDL sends a held key again and again, which suits steps and not switches.
static bool takes_repeats(const subject *shown, SDL_Keysym key)
{
    return key.sym == SDLK_PAGEUP || key.sym == SDLK_PAGEDOWN || key.sym == SDLK_n ||
           (shown->type->repeats && shown->type->repeats(key));
}

static void use_key(loop *self, const SDL_KeyboardEvent *event)
{
    SDL_Keysym key = as_latin(event->keysym);
    self->tapped[key.scancode] |= !event->repeat;
    if (!event->repeat || takes_repeats(self->app->subject, key)) {
        press(self, key);
    }
}

static void move_pointer(loop *self, const SDL_MouseMotionEvent *motion)
{
    viewer *app = self->app;
    tbk_point from = app->pointer;
    app->pointer = (tbk_point){motion->x, motion->y};
    if (self->dragging) {
        tbk_point back = {from.x - app->pointer.x, from.y - app->pointer.y};
        tbk_camera_scroll(&app->camera, back);
        self->travel += (int)(fabs(back.x) + fabs(back.y));
        app->framed = false;
    }
}

static void use_button(loop *self, const SDL_MouseButtonEvent *button)
{
    viewer *app = self->app;
    app->pointer = (tbk_point){button->x, button->y};
    self->dragging = button->state == SDL_PRESSED;
    if (!self->dragging && self->travel < CLICK_TRAVEL && app->subject->type->click) {
        app->subject->type->click(app->subject, tbk_camera_to_map(&app->camera, app->pointer));
    }
    self->travel = 0;
}

static void change_window(loop *self, const SDL_WindowEvent *window)
{
    if (window->event == SDL_WINDOWEVENT_SIZE_CHANGED) {
        viewer_resize(self->app, window->data1, window->data2);
    } else if (window->event == SDL_WINDOWEVENT_ENTER || window->event == SDL_WINDOWEVENT_LEAVE) {
        self->app->pointing = window->event == SDL_WINDOWEVENT_ENTER;
    }
}

// What was said about a place in the old file does not hold for the new one.
static void open_dropped(viewer *self, const char *path)
{
    view_settings before = self->settings, *settings = &self->settings;
    settings->zoom = 0;
    settings->has_center = settings->has_party = settings->pictures = settings->walk = false;
    settings->solid.layer = settings->picture = NULL;
    settings->level.level = 0;
    if (!viewer_open(self, path)) {
        cli_report("error", &self->problem);
        *settings = before;
    }
}

static void handle(loop *self, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        self->running = false;
        break;
    case SDL_KEYDOWN:
        use_key(self, &event->key);
        break;
    case SDL_MOUSEMOTION:
        move_pointer(self, &event->motion);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        use_button(self, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        zoom_by(self->app, event->wheel.preciseY, self->app->pointer);
        break;
    case SDL_WINDOWEVENT:
        change_window(self, &event->window);
        break;
    case SDL_RENDER_DEVICE_RESET: // which loses all textures
        viewer_reload(self->app);
        break;
    case SDL_DROPFILE:
        open_dropped(self->app, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        return;
    default:
        return;
    }
    self->stale = true;
}

static int is_down(const loop *self, SDL_Scancode arrow, SDL_Scancode letter)
{
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return held[arrow] || held[letter] || self->tapped[arrow] || self->tapped[letter];
}

// Where the arrows point, as a vector of length 1 or 0.
static tbk_point heading(const loop *self)
{
    int x = is_down(self, SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) -
            is_down(self, SDL_SCANCODE_LEFT, SDL_SCANCODE_A);
    int y = is_down(self, SDL_SCANCODE_DOWN, SDL_SCANCODE_S) -
            is_down(self, SDL_SCANCODE_UP, SDL_SCANCODE_W);
    double scale = x && y ? M_SQRT1_2 : 1;
    return self->app->subject->type->takes_arrows ? (tbk_point){0}
                                                  : (tbk_point){x * scale, y * scale};
}

static void advance(loop *self)
{
    viewer *app = self->app;
    double time = now(), seconds = self->moving ? (time - self->advanced) / 1000 : FIRST_FRAME;
    tbk_point toward = heading(self);
    SDL_zeroa(self->tapped);
    self->advanced = time;
    self->moving = toward.x != 0 || toward.y != 0;
    app->time = app->settings.time + (int64_t)(time - self->began);
    const subject_type *type = app->subject->type;
    if (!type->advance || !type->advance(app->subject, app, toward, seconds)) {
        double distance = SCROLL_SPEED * seconds;
        tbk_camera_scroll(&app->camera, (tbk_point){toward.x * distance, toward.y * distance});
    }
    app->framed &= !self->moving;
    self->stale |= self->moving || app->time >= app->next_change;
}

// Milliseconds until there is something to do, even without an event.
static int patience(const loop *self)
{
    const viewer *app = self->app;
    double due = self->stale || self->moving
                     ? 0
                     : self->began + (double)(app->next_change - app->settings.time);
    due = tbki_min(tbki_max(due, self->drawn + SHORTEST_FRAME_MS), self->polled + POLL_MS);
    return (int)ceil(tbki_max(due - now(), 0));
}

void viewer_run(viewer *self)
{
    const tbk_listener *listener = &self->options.listener;
    loop state = {.app = self, .running = true, .stale = true, .began = now()};
    SDL_ShowWindow(self->window);
    viewer_frame_subject(self);
    while (state.running && !listener->cancelled(listener->user)) {
        SDL_Event event;
        for (int wait = patience(&state); SDL_WaitEventTimeout(&event, wait); wait = 0) {
            handle(&state, &event);
        }
        if (now() >= state.polled + POLL_MS) {
            if (watch_poll(&self->watch)) {
                viewer_reload(self);
                state.stale = true;
            }
            state.polled = now();
        }
        advance(&state);
        if (state.stale) {
            state.stale = false;
            state.drawn = now();
            viewer_draw(self);
        }
    }
}
