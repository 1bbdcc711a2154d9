#include "cli/csv_options.h"
#include "cli/engine_option.h"
#include "commands.h"

#include "base/file.h"

#include <string.h>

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
        .minify = cli_has(call, "minify"),
        .depfile = cli_text(call, "depfile"),
        .depfile_target = cli_text(call, "depfile-target")};
    bool ok = cli_csv_context(call, &convert->csv) && cli_choice(call, "encoding", &encoding) &&
              cli_engine(call, &convert->engine);
    convert->encoding = (tbk_encoding)encoding;
    return ok &&
           (convert->csv.like || !convert->csv.layer || cli_misuse(call, "--layer needs --like")) &&
           (!convert->depfile_target || cli_require(call, "depfile"));
}

static void report_failure(void *user, const char *input, const tbk_error *error)
{
    (void)user;
    cli_report("error", error);
    if (strcmp(error->file, input) != 0) {
        tbk_error note;
        tbki_fail(&note, error->kind, tbki_in_file(input), "not converted, because of that");
        cli_report("note", &note);
    }
}

static bool convert_files(cli_call *call, const tbk_convert_options *convert)
{
    const char *output = cli_text(call, "output");
    if (output && !cli_has(call, "to") && tbk_path_syntax(output) != TBK_SYNTAX_NONE) {
        return cli_misuse(call, "-o names a folder; for one file, give IN and OUT without it");
    }
    if (output || cli_has(call, "to")) {
        tbk_batch batch = {call->operands, call->operand_count, output, cli_text(call, "to"),
                           report_failure};
        return cli_require(call, "output") && cli_require(call, "to") &&
               tbk_convert_batch(&batch, convert, &call->options, &call->error);
    }
    if (tbki_file_stat(call->operands[0]).type == TBKI_FOLDER) {
        return cli_misuse(call, "%s is a folder, so give -o DIR and --to EXT", call->operands[0]);
    }
    if (call->operand_count != 2) {
        return cli_misuse(call, "too %s arguments: give IN and OUT, or -o DIR and --to EXT",
                          call->operand_count < 2 ? "few" : "many");
    }
    return tbk_convert(call->operands[0], call->operands[1], convert, &call->options, &call->error);
}

static int run(cli_call *call)
{
    tbk_convert_options convert;
    if (!read_options(call, &convert)) {
        return CLI_FAILED;
    }
    return cli_status(convert_files(call, &convert));
}

const cli_command convert_command = {
    .name = "convert",
    .usage = "IN OUT [OPTION]...\nIN... -o DIR --to EXT [OPTION]...",
    .summary = "convert maps, tilesets and templates among TMX, JSON, CSV and C, or from LDtk",
    .description =
        "Converts a map (.tmx, .tmj, .csv), tileset (.tsx, .tsj) or template (.tx, .tj) to the "
        "format that OUT's extension names; .xml and .json serve for any of them. Nothing is lost "
        "between XML and JSON, and relative paths still name the same files from OUT's folder.\n\n"
        "A map of several tile layers gives a CSV for each, named OUT_LAYER.csv. To put edited "
        "cells back, give one of those files, or OUT's name for all of them, with --like. A map "
        "also becomes C arrays, in an OUT that ends in .h.\n\n"
        "With -o, converts files and the maps in whole folders, keeps their tree, and brings their "
        "tilesets, templates and images, so that DIR works alone. It goes on past a bad file, and "
        "leaves unchanged outputs untouched. An LDtk project (.ldtk) gives a map for each level, "
        "and a .world file.",
    .examples = "tilebake convert level.tmx level.json\n"
                "tilebake convert level.tmx build/level.tmj --embed-tilesets --encoding zstd\n"
                "tilebake convert grid.csv level.tmx --tileset tiles.png --tile 16x16\n"
                "tilebake convert level_Ground.csv level.tmx --like level.tmx\n"
                "tilebake convert maps -o build/maps --to json --for phaser\n"
                "tilebake convert game.ldtk -o maps --to tmx",
    .options =
        (const cli_option[]){
            {"output", 'o', "DIR", "convert every IN into this folder"},
            {"to", 0, "tmx|tmj|json|csv|h|tsx|tsj|tx|tj",
             "with -o: the format; the last four also take a folder's tilesets or templates"},
            CLI_ENGINE_OPTION,
            {"encoding", 0, "csv|xml|base64|zlib|gzip|zstd",
             "store tile layers this way (default: each as it was)"},
            {"embed-tilesets", 0, NULL, "put copies of external tilesets into the map"},
            {"detach-templates", 0, NULL, "make each template instance an ordinary object"},
            {"resolve-types", 0, NULL,
             "write out the class and properties that each object inherits from its tile, and "
             "with --project the members that anything inherits from its class"},
            CLI_PROJECT_OPTION,
            {"finite", 0, NULL, "crop an infinite map to its cells"},
            {"minify", 0, NULL, "leave out white space"},
            CLI_CSV_OPTIONS,
            {"like", 0, "MAP",
             "for a CSV: put its cells back into this map, and keep all the rest; --tileset then "
             "names the tileset of the edited cells"},
            {"layer", 0, "NAME", "with --like: the layer that the CSV is for"},
            {"depfile", 0, "FILE", "list the files that were read, as a rule for Make or Ninja"},
            {"depfile-target", 0, "NAME", "that rule's target (default: the converted files)"},
            CLI_JOBS_OPTION,
            {NULL}},
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run};
