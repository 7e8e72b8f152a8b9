#include "server/site/calls/paging.h"

#include "api/emit.h"
#include "api/openapi.h"

bool page_begin(Call *call, const char *list, Page *page) {
    const char *cursor = field_text(call->query, "cursor");
    *page = (Page){list, (size_t)field_integer(call->query, "limit", DEFAULT_PAGE_LIMIT),
                   cursor != NULL};
    if (cursor && !cursor_parse(list, cursor, &page->after))
        return problem_field(&call->problem, "cursor",
                             "This is not a cursor of this list. Send a page's \"next_cursor\" "
                             "unchanged, or leave it out for the first page.");
    call->is_list = true;
    emit_object(&call->out, NULL);
    emit_list(&call->out, "items");
    return true;
}

void page_end(Call *call, const Page *page, const Cursor *next) {
    char text[CURSOR_TEXT_SIZE] = "";
    if (next)
        cursor_format(page->list, next, text);
    emit_list_end(&call->out);
    emit_text_or_null(&call->out, "next_cursor", text);
    emit_object_end(&call->out);
}
