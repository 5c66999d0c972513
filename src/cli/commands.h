/* Each command takes the arguments from its own name on, and returns the exit status. */
#pragma once

extern const char render_help[];

int render_command(int argc, char **argv);
