#include "api/passwords.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/memory.h"

/* Takes the text, which may be NULL. */
static void add(Spellings *spellings, void *text) {
    bool is_new = text;
    for (int i = 0; is_new && i < spellings->count; i++)
        is_new = strcmp(spellings->items[i], text) != 0;
    if (is_new)
        spellings->items[spellings->count++] = text;
    else
        free(text);
}

Spellings password_spellings(const char *password) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)password;
    Spellings spellings = {0};
    add(&spellings, utf8proc_NFKC(bytes));
    add(&spellings, memory_copy_text(password));
    add(&spellings, utf8proc_NFC(bytes));
    add(&spellings, utf8proc_NFD(bytes));
    return spellings;
}

void password_spellings_free(Spellings *spellings) {
    while (spellings->count)
        free(spellings->items[--spellings->count]);
}
