#include "cli/csv_options.h"
#include "commands.h"

#include "base/memory.h"
#include "base/path.h"

#include <tilebake/tilebake.h>

static bool read_region(cli_call *call, tbk_box *region)
{
    double values[4] = {0};
    if (!cli_reals(call, "region", 4, values)) {
        return false;
    }
    *region = (tbk_box){values[0], values[1], values[2], values[3]};
    return !cli_has(call, "region") || (values[2] > 0 && values[3] > 0) ||
           cli_misuse(call, "--region needs a width and a height above 0");
}

// `names` has room for every option that was given.
static bool read_options(cli_call *call, const char **names, tbk_render_options *render)
{
    int32_t time = 0;
    int filter = TBK_FILTER_AUTO;
    bool ok = read_region(call, &render->region) &&
              cli_real(call, "scale", 1e-6, 1000, &render->scale) &&
              cli_int(call, "time", 0, INT32_MAX, &time) && cli_choice(call, "filter", &filter);
    while ((names[render->layer_count] = cli_text_at(call, "layer", render->layer_count))) {
        render->layer_count++;
    }
    render->layers = names;
    render->time = time;
    render->filter = (tbk_filter)filter;
    render->hidden_layers = cli_has(call, "hidden");
    render->no_objects = cli_has(call, "no-objects");
    render->shapes = cli_has(call, "shapes");
    return ok;
}

static bool draw(cli_call *call, const tbk_document *document, tbk_render_options *render)
{
    if (document->object_template) {
        return tbki_fail(&call->error, TBK_ERROR_UNSUPPORTED, tbki_in_file(document->path),
                         "this is a template, and only maps and tilesets can be drawn");
    }
    if (document->map && cli_has(call, "background")) {
        render->background = document->map->background;
    }
    tbk_renderer *renderer =
        document->map ? tbk_renderer_create(document->map, &call->options, &call->error)
                      : tbk_renderer_for_tileset(document->tileset, &call->options, &call->error);
    bool ok = renderer && tbk_render_file(renderer, call->operands[1], render, &call->error);
    tbk_renderer_free(renderer);
    return ok;
}

static int run(cli_call *call)
{
    if (!tbki_path_has_extension(call->operands[1], ".png")) {
        return cli_status(cli_misuse(call, "the picture is a PNG, so its name must end in .png"));
    }
    tbk_render_options render = {0};
    const char **names = tbki_alloc(NULL, call->given_count + 1, sizeof *names);
    bool ok = names ? read_options(call, names, &render) : tbki_fail_memory(&call->error);
    tbk_csv_context csv = {0};
    ok = ok && cli_csv_context(call, &csv);
    call->options.references = TBK_REFERENCES_OPTIONAL;
    tbk_document *document =
        ok ? tbk_open(call->operands[0], &csv, &call->options, &call->error) : NULL;
    ok = document && draw(call, document, &render);
    tbk_document_free(document);
    tbki_free(NULL, names);
    return cli_status(ok);
}

static const cli_option options[] = {
    {"no-objects", 0, NULL, "leave out object layers"},
    {"shapes", 0, NULL, "outline and name objects and tiles' collision shapes"},
    {"layer", 0, "NAME", "draw only this layer or group, even if hidden; may be repeated"},
    {"hidden", 0, NULL, "draw hidden layers too"},
    {"background", 0, NULL, "paint the map's background colour"},
    {"scale", 0, "S", "enlarge or shrink the picture (default: 1)"},
    {"filter", 0, "auto|nearest|linear",
     "how stretched art is sampled; auto is nearest at a whole scale of 2 or more"},
    {"region", 0, "X,Y,W,H", "draw only this rectangle, in the map's pixels"},
    {"time", 0, "MS", "show animations as they are after MS milliseconds"},
    CLI_CSV_OPTIONS,
    CLI_JOBS_OPTION,
    {NULL},
};

const cli_command render_command = {
    .name = "render",
    .usage = "IN OUT.png [OPTION]...",
    .summary = "draw a map or a tileset",
    .description =
        "Draws a map as Tiled does: its tile layers, image layers and tile objects, on a "
        "transparent background. A map without art, such as a CSV file, gets a colour for "
        "each tile id. A tileset becomes a contact sheet with its tile ids.",
    .examples = "tilebake render level.tmx level.png\n"
                "tilebake render level.tmx minimap.png --scale 0.25 --no-objects\n"
                "tilebake render level.tmx door.png --region 64,32,160,96 --scale 4 --shapes\n"
                "tilebake render tiles.tsx ids.png",
    .options = options,
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
