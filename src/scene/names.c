#include "scene/names.h"

#include <stdlib.h>

int murk_names_find(const name_table *table, const char *name) {
    json_t *number = json_object_get(table->numbers, name);
    return number ? (int)json_integer_value(number) : -1;
}

int murk_names_add(name_table *table, const char *name) {
    int number = murk_names_find(table, name);
    if (number >= 0)
        return number;
    number = (int)table->names.count;
    table->numbers = table->numbers ? table->numbers : json_object();
    if (!murk_array_reserve(&table->names, table->names.count + 1) ||
        json_object_set_new_nocheck(table->numbers, name, json_integer(number)) != 0)
        return -1;
    table->names.items[table->names.count++] =
        json_object_iter_key(json_object_iter_at(table->numbers, name));
    return number;
}

void murk_names_free(name_table *table) {
    json_decref(table->numbers);
    free(table->names.items);
}
