/* Names numbered in the order that they first appear. */
#pragma once

#include "base/array.h"

#include <jansson.h>

typedef struct {
    json_t *numbers;                /* jansson's objects serve as the hash table */
    MURK_ARRAY(const char *) names; /* its keys */
} name_table;

/* -1 if the name is not there. */
int murk_names_find(const name_table *table, const char *name);

/* The name's number, old or new; -1 when memory runs out. */
int murk_names_add(name_table *table, const char *name);

void murk_names_free(name_table *table);
