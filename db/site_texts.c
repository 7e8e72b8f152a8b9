#include "db/site_texts.h"

#include "common/memory.h"
#include "db/rows.h"

typedef struct {
    const char *name;
    char *content;
} SiteText;

const Table SITE_TEXTS = {"site_texts", COLUMNS({"name", MEMBER(SiteText, name), KEY | WRITE_ONLY},
                                                {"content", MEMBER(SiteText, content)})};

char *store_load_site_text(Store *store, const char *name) {
    SiteText text = {0};
    rows_first(rows_query(store, &SITE_TEXTS, "SELECT {columns} FROM site_texts WHERE name = $1",
                          ARGS(TEXT(name))),
               &text);
    return text.content ? text.content : memory_copy_text("");
}

void store_save_site_text(Store *store, const char *name, const char *content) {
    rows_write(store, &SITE_TEXTS, "{upsert}", &(SiteText){name, (char *)content}, NO_ARGS);
}
