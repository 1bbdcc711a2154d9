#include "tilebake-view/command.h"
#include "tilebake-view/viewer.h"

static bool show(viewer *self, cli_call *call)
{
    if (!viewer_open(self, call->operands[0])) {
        return tbki_fail_with(&call->error, &self->problem);
    }
    if (cli_has(call, "screenshot")) {
        return viewer_screenshot(self, cli_text(call, "screenshot"), &call->error);
    }
    viewer_run(self);
    return true;
}

static int run(cli_call *call)
{
    tbki_arena arena = tbki_arena_start(NULL);
    view_settings settings;
    bool ok = settings_read(&settings, call, &arena);
    if (ok) {
        viewer window;
        ok = viewer_start(&window, &settings, &call->options, &call->error) && show(&window, call);
        viewer_stop(&window);
    }
    tbki_arena_free(&arena);
    return cli_status(ok);
}

int main(int count, char **arguments)
{
    cli_command command = view_command;
    command.run = run;
    return cli_run("tilebake-view", &command, count, arguments);
}
