/* Telling what a mistyped word was meant to be. */
#pragma once

/* Levenshtein's distance, blind to letter case. `key` is ours, and under 64 letters long. */
int murk_edit_distance(const char *typed, const char *key);
