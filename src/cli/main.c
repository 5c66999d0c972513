#include "base/error.h"
#include "cli/commands.h"
#include "cli/terminal.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const char help[] =
    "Murk renders fog of war on the CPU, exactly, with the same pixels on every machine.\n"
    "\n"
    "  murk render   write a scene's frames, masks and depth\n"
    "  murk query    print what is seen, and when, as CSV or JSON\n"
    "\n"
    "Each has its own --help. Exit status: 0 done, 2 bad usage or input, 3 the system failed.\n"
    "\n"
    "Examples:\n"
    "  murk render data/demo.json -o out\n"
    "  murk render data/keep.map --at 20.5,14.5 --sight 18 -o out\n"
    "  murk query data/teams.json --table spotted\n";

int main(int argc, char **argv) {
    /* A closed pipe or a file past its size limit should be a failed write, not a silent death. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    const char *command = argc > 1 ? argv[1] : "";
    if (strcmp(command, "render") == 0)
        return render_command(argc - 1, argv + 1);
    if (strcmp(command, "query") == 0)
        return query_command(argc - 1, argv + 1);
    if (strcmp(command, "--version") == 0)
        return puts("murk " MURK_VERSION) < 0;
    if (strcmp(command, "--help") == 0 || strcmp(command, "-h") == 0 ||
        strcmp(command, "help") == 0)
        return fputs(help, stdout) < 0;
    murk_error error;
    if (argc > 1)
        murk_error_set(&error, "unknown command \"%s\"; see murk --help", command);
    else
        murk_error_set(&error, "expected a command; see murk --help");
    return report(MURK_BAD_INPUT, &error);
}
