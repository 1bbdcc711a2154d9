#include "cli/csv_options.h"
#include "commands.h"

static int run(cli_call *call)
{
    tbk_csv_context csv = {0};
    call->options.references = TBK_REFERENCES_OPTIONAL;
    tbk_document *document = cli_csv_context(call, &csv)
                                 ? tbk_open(call->operands[0], &csv, &call->options, &call->error)
                                 : NULL;
    bool ok = document &&
              tbk_document_describe(document, cli_has(call, "json"), cli_stdout(), &call->error);
    tbk_document_free(document);
    return cli_status(ok);
}

const cli_command info_command = {
    .name = "info",
    .usage = "FILE [OPTION]...",
    .summary = "show what a map, tileset or template holds",
    .description = "Shows a map's size, tilesets, layers and properties, or what a tileset or "
                   "template holds.",
    .examples = "tilebake info level.tmx\n"
                "tilebake info level.tmx --json",
    .options =
        (const cli_option[]){
            {"json", 0, NULL, "print it as JSON"}, CLI_CSV_OPTIONS, CLI_JOBS_OPTION, {NULL}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run};
