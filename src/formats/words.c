#include "formats/words.h"

#include "base/maths.h"

#include <string.h>

enum { LONGEST_KEY = 63 };

int murk_edit_distance(const char *typed, const char *key) {
    int costs[LONGEST_KEY + 1], length = (int)strlen(key);
    for (int k = 0; k <= length; k++)
        costs[k] = k;
    for (int n = 0; typed[n] && n < LONGEST_KEY; n++) {
        int diagonal = costs[0]++;
        for (int k = 1; k <= length; k++) {
            int replaced = diagonal + ((typed[n] | 0x20) != (key[k - 1] | 0x20));
            diagonal = costs[k];
            costs[k] = min_int(replaced, min_int(costs[k], costs[k - 1]) + 1);
        }
    }
    return costs[length];
}
