#include "formats/table.h"

#include "base/error.h"
#include "formats/file.h"
#include "formats/words.h"

#include <csv.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { HEADER_SEARCH_LINES = 1000 };

typedef struct {
    table_row row;
    table_visitor *visit;
    void *context;
    murk_error *error;
    murk_status status;

    file_bytes text;                  /* the row's cells, each ended by a zero */
    MURK_ARRAY(size_t) starts;        /* of each cell in `text` */
    size_t places[MAX_TABLE_COLUMNS]; /* of each column in a row; SIZE_MAX if it has none */
    size_t header_width;              /* 0 until the header is found */
    int most_names;                   /* the most required names that any row has held */
    bool unended;                     /* the last line has no ending, as if the file were cut */
    const char *missing_name;         /* one that that row lacked */
} table_reader;

static const char *cell_at(const table_reader *reader, size_t place) {
    return place < reader->starts.count ? reader->text.items + reader->starts.items[place] : "";
}

static void take_cell(void *bytes, size_t size, void *context) {
    table_reader *reader = context;
    const char *cell = bytes;
    /* libcsv trims only cells without quotes. */
    for (; size && cell[0] == ' '; size--)
        cell++;
    while (size && cell[size - 1] == ' ')
        size--;
    if (!murk_array_reserve(&reader->text, reader->text.count + size + 1) ||
        !murk_array_push(&reader->starts, reader->text.count)) {
        reader->status = murk_out_of_memory(reader->error);
        return;
    }
    if (size)
        memcpy(reader->text.items + reader->text.count, cell, size);
    reader->text.count += size;
    reader->text.items[reader->text.count++] = '\0';
}

/* Like "sigth" or "team_id". */
static bool resembles(const char *heading, const char *name) {
    size_t length = strlen(name);
    for (const char *word = heading; *word; word += strcspn(word, " _-.("), word += *word != '\0')
        if (strcspn(word, " _-.(") == length && strncasecmp(word, name, length) == 0)
            return true;
    return length > 3 && strncasecmp(heading, name, 2) == 0 &&
           murk_edit_distance(heading, name) <= (length > 4 ? 2 : 1);
}

/* To pass over a column that was meant as one of ours would be to misread the table. */
static murk_status check_headings(const table_reader *reader) {
    const table_columns *columns = reader->row.columns;
    for (int column = 0; column < columns->count; column++)
        for (size_t place = 0; place < reader->starts.count; place++) {
            const char *heading = cell_at(reader, place), *name = columns->names[column];
            if (place != reader->places[column] && strcasecmp(heading, name) == 0)
                return murk_refuse(reader->error, "two columns are named \"%s\"", name);
            if (reader->places[column] == SIZE_MAX && resembles(heading, name))
                return murk_refuse(reader->error,
                                   "the column \"%.40s\" may be meant as \"%s\"; name it that, or "
                                   "something unlike it",
                                   heading, name);
        }
    return MURK_OK;
}

static size_t place_of(const table_reader *reader, const char *name) {
    for (size_t place = 0; place < reader->starts.count; place++)
        if (strcasecmp(cell_at(reader, place), name) == 0)
            return place;
    return SIZE_MAX;
}

static bool is_header(table_reader *reader) {
    const table_columns *columns = reader->row.columns;
    const char *missing = NULL;
    int found = 0;
    for (int column = 0; column < columns->required; column++) {
        if (place_of(reader, columns->names[column]) != SIZE_MAX)
            found++;
        else if (reader->header_width)
            return false;
        else if (!missing)
            missing = columns->names[column];
    }
    if (found > reader->most_names) {
        reader->most_names = found;
        reader->missing_name = missing;
    }
    return !missing;
}

static murk_status take_header(table_reader *reader) {
    for (int column = 0; column < reader->row.columns->count; column++)
        reader->places[column] = place_of(reader, reader->row.columns->names[column]);
    reader->header_width = reader->starts.count;
    return check_headings(reader);
}

static murk_status take_data(table_reader *reader) {
    bool comment = cell_at(reader, 0)[0] == '#' && reader->starts.count < reader->header_width;
    if (reader->text.count == reader->starts.count || comment)
        return MURK_OK;
    for (size_t place = reader->header_width; place < reader->starts.count; place++)
        if (*cell_at(reader, place))
            return murk_refuse(reader->error, "the row has %zu cells, but the header has %zu",
                               reader->starts.count, reader->header_width);
    if (reader->unended && reader->starts.count < reader->header_width)
        return murk_refuse(reader->error,
                           "the table is truncated: its last row is short and unended");
    table_row *row = &reader->row;
    for (int column = 0; column < row->columns->count; column++) {
        row->cells[column] = cell_at(reader, reader->places[column]);
        if (column < row->columns->required && !*row->cells[column])
            return murk_refuse(reader->error, "the row has no %s", row->columns->names[column]);
    }
    return reader->visit(reader->context, row, reader->error);
}

static void take_row(int ending, void *context) {
    table_reader *reader = context;
    reader->unended = ending < 0;
    if (reader->status == MURK_OK && is_header(reader))
        reader->status = take_header(reader);
    else if (reader->status == MURK_OK && reader->header_width)
        reader->status = take_data(reader);
    reader->text.count = reader->starts.count = 0;
}

/* Goes line by line, to know where it is. Gives up early if this separator finds no header. */
static void parse(table_reader *reader, const char *text, char separator) {
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)separator);
    reader->row.separator = separator;
    reader->row.line = reader->text.count = reader->starts.count = 0;
    while (*text && reader->status == MURK_OK &&
           (reader->header_width || reader->row.line < HEADER_SEARCH_LINES)) {
        size_t ending, length = murk_line_length(text, &ending);
        reader->row.line++;
        if (csv_parse(&parser, text, length + ending, take_cell, take_row, reader) <
            length + ending)
            reader->status =
                csv_error(&parser) == CSV_EPARSE
                    ? murk_refuse(reader->error, "a quote is out of place; quote the whole cell, "
                                                 "and double those within it")
                    : murk_out_of_memory(reader->error);
        /* A stray quote would otherwise swallow the rows after it. */
        csv_set_opts(&parser, reader->header_width ? CSV_STRICT | CSV_STRICT_FINI : 0);
        text += length + ending;
    }
    if (reader->status == MURK_OK && csv_fini(&parser, take_cell, take_row, reader) != 0)
        reader->status = murk_refuse(reader->error, "a quote is opened and never closed");
    csv_free(&parser);
}

static murk_status read_text(table_reader *reader, const char *text) {
    reader->missing_name = reader->row.columns->names[0];
    for (const char *separator = ",;\t|"; *separator; separator++) {
        parse(reader, text, *separator);
        if (reader->status != MURK_OK)
            murk_error_prefix(reader->error, "line %zu", reader->row.line);
        if (reader->status != MURK_OK || reader->header_width)
            return reader->status;
    }
    return murk_refuse(reader->error, "found no header row with a column \"%s\"",
                       reader->missing_name);
}

murk_status murk_read_table(const char *path, const table_columns *columns, table_visitor *visit,
                            void *context, murk_error *error) {
    /* strtod must not follow the locale of a program that embeds us. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return murk_out_of_memory(error);
    locale_t previous = uselocale(plain);
    table_reader reader = {
        .row.columns = columns, .visit = visit, .context = context, .error = error};
    file_bytes text;
    murk_status status = murk_file_read_text(path, &text, error);
    if (status == MURK_OK)
        status = read_text(&reader, text.items);
    if (status != MURK_OK)
        murk_error_prefix(error, "%s", path);
    free(text.items);
    free(reader.text.items);
    free(reader.starts.items);
    uselocale(previous);
    freelocale(plain);
    return status;
}

/* Like 1,234 or 12.500, but not 0.125 or 1234,567. */
static bool may_group_thousands(const char *cell, const char *mark) {
    const char *digits = cell + (*cell == '-' || *cell == '+');
    return *digits != '0' && mark > digits && mark - digits <= 3 && strlen(mark + 1) == 3 &&
           strspn(mark + 1, "0123456789") == 3;
}

murk_status murk_table_number(table_row *row, int column, double *number, murk_error *error) {
    const char *cell = row->cells[column], *name = row->columns->names[column];
    char text[128], *end = text;
    size_t length = strspn(cell, "0123456789+-.,eE"), mark = strcspn(cell, ".,");
    if (length && !cell[length] && length < sizeof text) {
        memcpy(text, cell, length + 1);
        text[mark] = cell[mark] ? '.' : '\0';
        *number = strtod(text, &end);
    }
    if (end == text || *end || !isfinite(*number))
        return murk_refuse(error, "the %s \"%.40s\" is not a plain number", name, cell);

    bool doubtful = cell[mark] && may_group_thousands(cell, cell + mark);
    if (cell[mark] == ',' && doubtful && row->separator != ';' && !row->comma_line)
        return murk_refuse(error,
                           "the comma in the %s \"%s\" could be a decimal mark or group "
                           "thousands; write a point, or leave it out",
                           name, cell);
    if (cell[mark] == ',' && !row->comma_line)
        row->comma_line = row->line;
    if (cell[mark] == '.' && doubtful && !row->grouping_line)
        row->grouping_line = row->line;
    if (row->comma_line && row->grouping_line)
        return murk_refuse(error,
                           "line %zu has a decimal comma, so the point on line %zu could "
                           "group thousands; use one decimal mark and no grouping",
                           row->comma_line, row->grouping_line);
    return MURK_OK;
}

murk_status murk_table_flag(const table_row *row, int column, bool *flag, murk_error *error) {
    static const char *const words[] = {"0", "1", "false", "true", "no", "yes", "0.0", "1.0"};
    for (size_t n = 0; n < MURK_COUNT(words); n++)
        if (strcasecmp(row->cells[column], words[n]) == 0) {
            *flag = n % 2;
            return MURK_OK;
        }
    return murk_refuse(error, "%s is \"%.40s\"; it must be true or false, yes or no, 1 or 0",
                       row->columns->names[column], row->cells[column]);
}
