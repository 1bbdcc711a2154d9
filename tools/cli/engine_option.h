// --for, which convert and pack share.
#ifndef CLI_ENGINE_OPTION_H
#define CLI_ENGINE_OPTION_H

#include "cli/cli.h"

#include <tilebake/phaser.h>

#define CLI_ENGINE_OPTION                                                                          \
    {                                                                                              \
        "for", 0, "phaser", "write maps that this engine loads and draws correctly"                \
    }

static inline bool cli_engine(cli_call *call, tbk_engine *engine)
{
    int choice = -1;
    bool ok = cli_choice(call, "for", &choice);
    *engine = (tbk_engine)(choice + 1);
    return ok;
}

#endif
