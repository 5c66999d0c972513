#include "base/error.h"
#include "cli/commands.h"
#include "cli/terminal.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const char summary[] =
    "Murk renders fog of war on the CPU, exactly, with the same pixels on "
    "every machine.\n\n";

int main(int argc, char **argv) {
    /* A closed pipe or a file past its size limit should be a failed write, not a silent death. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    const char *command = argc > 1 ? argv[1] : "";
    if (strcmp(command, "render") == 0)
        return render_command(argc - 1, argv + 1);
    if (strcmp(command, "--version") == 0)
        return puts("murk " MURK_VERSION) < 0;
    if (strcmp(command, "--help") == 0 || strcmp(command, "-h") == 0 ||
        strcmp(command, "help") == 0)
        return printf("%s%s", summary, render_help) < 0;
    murk_error error;
    if (argc > 1)
        murk_error_set(&error, "unknown command \"%s\"; try murk render, or murk --help", command);
    else
        murk_error_set(&error, "expected a command; try murk render, or murk --help");
    return report(MURK_BAD_INPUT, &error);
}
