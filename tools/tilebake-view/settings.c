#include "tilebake-view/settings.h"

#include "base/number.h"
#include "base/path.h"
#include "cli/csv_options.h"
#include "cli/dungeon_options.h"

#include <math.h>
#include <string.h>

static const double LEAST_ZOOM = 1e-3, MOST_ZOOM = 1e3;

view_settings settings_default(void)
{
    tbk_camera camera = tbk_camera_start(0, 0);
    return (view_settings){.width = 960,
                           .height = 640,
                           .min_zoom = camera.min_zoom,
                           .max_zoom = camera.max_zoom,
                           .speed = 6};
}

static bool read_zoom(view_settings *settings, cli_call *call)
{
    double limits[] = {settings->min_zoom, settings->max_zoom};
    if (!cli_real(call, "zoom", LEAST_ZOOM, MOST_ZOOM, &settings->zoom) ||
        !cli_reals(call, "zoom-limits", 2, limits)) {
        return false;
    }
    if (limits[0] < LEAST_ZOOM || limits[1] < limits[0] || limits[1] > MOST_ZOOM) {
        return cli_misuse(call, "--zoom-limits takes two zooms from %g to %g, the smaller first",
                          LEAST_ZOOM, MOST_ZOOM);
    }
    settings->min_zoom = limits[0];
    settings->max_zoom = limits[1];
    double held = fmin(fmax(settings->zoom, limits[0]), limits[1]);
    if (settings->zoom > 0 && held != settings->zoom) {
        tbki_warn(&call->options, TBKI_NOWHERE, "the zoom stops at %g; --zoom-limits changes that",
                  held);
        settings->zoom = held;
    }
    return true;
}

static bool read_view(view_settings *settings, cli_call *call)
{
    double center[2] = {0};
    int filter = 0;
    bool ok = read_zoom(settings, call) && cli_reals(call, "center", 2, center) &&
              cli_choice(call, "filter", &filter) &&
              cli_size(call, "size", &settings->width, &settings->height) &&
              cli_int(call, "time", 0, INT32_MAX, &settings->time);
    settings->has_center = cli_has(call, "center");
    settings->center = (tbk_point){center[0], center[1]};
    settings->linear = filter == 1;
    settings->clamp = cli_has(call, "clamp");
    settings->unpadded = cli_has(call, "unpadded");
    return ok;
}

static bool read_ids(tbk_solid_rule *rule, cli_call *call, tbki_arena *arena)
{
    const char *text = cli_text(call, "solid-ids");
    if (!text) {
        return true;
    }
    uint32_t *ids = tbki_arena_alloc(arena, strlen(text) + 1, sizeof *ids);
    if (!ids) {
        return tbki_fail_memory(&call->error);
    }
    rule->ids = ids;
    const char *at = text;
    do {
        int64_t id;
        at = tbki_scan_int(at, &id);
        if (!at || id < 0 || id > ~TBK_GID_FLAGS || (*at && !strchr(", ", *at))) {
            return cli_misuse(call, "--solid-ids takes tile ids such as 1,4,7, not \"%s\"", text);
        }
        ids[rule->id_count++] = (uint32_t)id;
        at += strspn(at, ", ");
    } while (*at);
    return true;
}

static bool read_walking(view_settings *settings, cli_call *call, tbki_arena *arena)
{
    int32_t threshold = 0;
    bool ok = cli_real(call, "speed", 0.01, 1e4, &settings->speed) &&
              cli_int(call, "solid-from", 0, INT32_MAX, &threshold);
    settings->walk = cli_has(call, "walk");
    settings->wrap = cli_has(call, "wrap");
    settings->solid = (tbk_solid_rule){.property = cli_text(call, "solid-property"),
                                       .layer = cli_text(call, "solid-layer"),
                                       .shapes = cli_has(call, "solid-shapes"),
                                       .has_threshold = cli_has(call, "solid-from"),
                                       .threshold = (uint32_t)threshold};
    return ok && read_ids(&settings->solid, call, arena);
}

static bool read_game(view_settings *settings, cli_call *call)
{
    settings->game = cli_text(call, "game");
    settings->has_party = cli_has(call, "at");
    settings->picture = cli_text(call, "picture");
    settings->pictures = settings->picture != NULL;
    return cli_dungeon(call, &settings->level, &settings->party);
}

static bool check_names(cli_call *call)
{
    const char *screenshot = cli_text(call, "screenshot");
    if (screenshot && !tbki_path_has_extension(screenshot, ".png")) {
        return cli_misuse(call, "the screenshot's name must end in .png");
    }
    return !cli_has(call, "tileset") || tbk_path_is_csv(call->operands[0]) ||
           cli_misuse(call, "only a CSV takes --tileset");
}

bool settings_read(view_settings *settings, cli_call *call, tbki_arena *arena)
{
    *settings = settings_default();
    return check_names(call) && read_view(settings, call) && read_walking(settings, call, arena) &&
           cli_csv_context(call, &settings->csv) && read_game(settings, call);
}
