#include "cli/csv_options.h"
#include "commands.h"

#include <tilebake/project.h>

static bool read_options(cli_call *call, tbk_convert_options *convert)
{
    int encoding = 0;
    *convert = (tbk_convert_options){
        .csv = {.like = cli_text(call, "like"), .layer = cli_text(call, "layer")},
        .change_encoding = cli_has(call, "encoding"),
        .embed_tilesets = cli_has(call, "embed-tilesets"),
        .detach_templates = cli_has(call, "detach-templates"),
        .resolve_types = cli_has(call, "resolve-types"),
        .finite = cli_has(call, "finite"),
        .minify = cli_has(call, "minify")};
    bool ok = cli_csv_context(call, &convert->csv) && cli_choice(call, "encoding", &encoding);
    convert->encoding = (tbk_encoding)encoding;
    return ok &&
           (convert->csv.like || !convert->csv.layer || cli_misuse(call, "--layer needs --like"));
}

static int run(cli_call *call)
{
    tbk_convert_options convert;
    if (!read_options(call, &convert)) {
        return CLI_FAILED;
    }
    const char *project_path = cli_text(call, "project");
    tbk_project *project =
        project_path ? tbk_project_load(project_path, &call->options, &call->error) : NULL;
    call->options.project = project;
    bool ok = (project || !project_path) && tbk_convert(call->operands[0], call->operands[1],
                                                        &convert, &call->options, &call->error);
    tbk_project_free(project);
    return cli_status(ok);
}

const cli_command convert_command = {
    .name = "convert",
    .usage = "IN OUT [OPTION]...",
    .summary = "convert maps, tilesets and templates among TMX, JSON and CSV",
    .description =
        "Converts a map (.tmx, .tmj, .csv), tileset (.tsx, .tsj) or template (.tx, .tj) to the "
        "format that OUT's extension names; .xml and .json serve for any of them. Nothing is lost "
        "between XML and JSON, and relative paths still name the same files from OUT's folder.\n\n"
        "A map of several tile layers gives a CSV for each, named OUT_LAYER.csv. To put edited "
        "cells back, give one of those files, or OUT's name for all of them, with --like.",
    .examples = "tilebake convert level.tmx level.json\n"
                "tilebake convert level.tmx build/level.tmj --embed-tilesets --encoding zstd\n"
                "tilebake convert grid.csv level.tmx --tileset tiles.png --tile 16x16\n"
                "tilebake convert level_Ground.csv level.tmx --like level.tmx",
    .options =
        (const cli_option[]){
            {"encoding", 0, "csv|xml|base64|zlib|gzip|zstd",
             "store tile layers this way (default: each as it was)"},
            {"embed-tilesets", 0, NULL, "put copies of external tilesets into the map"},
            {"detach-templates", 0, NULL, "make each template instance an ordinary object"},
            {"resolve-types", 0, NULL,
             "write out the class and properties that each object inherits from its tile, and "
             "with --project the members that anything inherits from its class"},
            {"project", 0, "FILE", "the .tiled-project that defines the custom classes"},
            {"finite", 0, NULL, "crop an infinite map to its cells"},
            {"minify", 0, NULL, "leave out white space"},
            CLI_CSV_OPTIONS,
            {"like", 0, "MAP",
             "for a CSV: put its cells back into this map, and keep all the rest; --tileset then "
             "names the tileset of the edited cells"},
            {"layer", 0, "NAME", "with --like: the layer that the CSV is for"},
            CLI_JOBS_OPTION,
            {NULL}},
    .min_operands = 2,
    .max_operands = 2,
    .run = run};
