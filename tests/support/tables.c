#include "tests/support/tables.h"

#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { MOST_COLUMNS = 400 };

static Reply *as_reply(json_t *items) {
    json_t *list = json_pack("{so}", "items", items);
    char *dumped = json_dumps(list, JSON_COMPACT);
    Reply *reply = reply_new("exported records");
    buffer_append(&reply->body, dumped, strlen(dumped));
    free(dumped);
    json_decref(list);
    reply->status = 200;
    reply_finish(reply);
    return reply;
}

Reply *ndjson_records(const char *lines) {
    json_t *items = json_array();
    for (const char *end; *lines; lines = end + 1) {
        end = strchr(lines, '\n');
        require(end, "the last line does not end: %s", lines);
        json_t *record = json_loadb(lines, (size_t)(end - lines), JSON_REJECT_DUPLICATES, NULL);
        require(json_is_object(record), "not a record: %.*s", (int)(end - lines), lines);
        json_array_append_new(items, record);
    }
    return as_reply(items);
}

static const char *take_cell(const char **rest, char delimiter) {
    const char *start = *rest;
    if (*start != '"') {
        int length = (int)strcspn(start, text("%c\"\r\n", delimiter));
        *rest += length;
        return text("%.*s", length, start);
    }
    const char *end = strchr(start + 1, '"');
    while (end && end[1] == '"')
        end = strchr(end + 2, '"');
    require(end, "a quote is not closed: %.200s", start);
    *rest = end + 1;
    return text_replace(text("%.*s", (int)(end - start - 1), start + 1), "\"\"", "\"");
}

static int take_row(const char **rest, char delimiter, const char *cells[MOST_COLUMNS]) {
    int count = 0;
    do {
        require(count < MOST_COLUMNS, "too many columns");
        cells[count++] = take_cell(rest, delimiter);
    } while (*(*rest)++ == delimiter);
    require(strncmp(*rest - 1, "\r\n", 2) == 0, "a row ends badly at: %.200s", *rest - 1);
    ++*rest;
    return count;
}

Reply *csv_records(const char *content, char delimiter) {
    require(strncmp(content, BYTE_ORDER_MARK, 3) == 0, "no byte-order mark: %.200s", content);
    const char *rest = content + 3, *names[MOST_COLUMNS], *cells[MOST_COLUMNS];
    int width = take_row(&rest, delimiter, names);
    json_t *items = json_array();
    while (*rest) {
        int count = take_row(&rest, delimiter, cells);
        require(count == width, "a row has %d cells under %d names", count, width);
        json_t *record = json_object();
        for (int i = 0; i < width; i++)
            json_object_set_new(record, names[i], json_string(cells[i]));
        require((int)json_object_size(record) == width, "a name repeats, or a cell is not UTF-8");
        json_array_append_new(items, record);
    }
    return as_reply(items);
}
