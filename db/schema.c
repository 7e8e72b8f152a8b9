#include "db/schema.h"

#include <stdlib.h>

#include "common/memory.h"

enum { MAX_PARTS = 32 };

static const Schema *parts[MAX_PARTS + 1] = {&CORE_SCHEMA};
static int part_count = 1;

void schema_add(const Schema *schema) {
    parts[part_count++] = schema;
}

const Schema *const *schema_parts(void) {
    return parts;
}

static void add_gate(Buffer *sql) {
    int count = 0;
    for (const Schema *const *part = parts; *part; part++)
        if ((*part)->shut_out)
            buffer_format(sql, "%s%s", count++ ? " UNION ALL " : "(", (*part)->shut_out);
    buffer_text(sql, count ? ") gate" : "(SELECT 0 AS refuser, 0 AS refused) gate");
}

static bool add_gate_or_constant(const char *name, Buffer *sql) {
    size_t before = sql->size;
    if (strcmp(name, "GATE") == 0)
        add_gate(sql);
    for (const Schema *const *part = parts; *part; part++)
        for (const Constant *known = (*part)->constants; known && known->name; known++)
            if (sql->size == before && strcmp(name, known->name) == 0)
                buffer_integer(sql, known->value);
    return sql->size > before;
}

static bool add_circle(const Circle *circle, Buffer *sql) {
    buffer_format(sql, " WHEN %d THEN ", (int)circle->choice);
    char *copy = memory_copy_text(circle->has_sender), *rest = copy;
    bool is_known = true;
    while (rest && is_known) {
        buffer_text(sql, strsep(&rest, "{"));
        const char *name = strsep(&rest, "}");
        is_known = !name || add_gate_or_constant(name, sql);
    }
    free(copy);
    return is_known;
}

bool schema_expand(const char *name, Buffer *sql) {
    if (strcmp(name, "CIRCLES") != 0)
        return add_gate_or_constant(name, sql);
    for (const Schema *const *part = parts; *part; part++)
        if ((*part)->circle.has_sender && !add_circle(&(*part)->circle, sql))
            return false;
    return true;
}
