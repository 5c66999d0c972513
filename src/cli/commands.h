/* Each command takes the arguments from its own name on, and returns the exit status. */
#pragma once

int render_command(int argc, char **argv);
int query_command(int argc, char **argv);
