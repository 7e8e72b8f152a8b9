#include "api/passwords.h"

#include <stdlib.h>
#include <string.h>

#include "api/unicode.h"
#include "common/memory.h"

/* Takes the text. */
static void add(Spellings *spellings, char *text) {
    bool is_new = true;
    for (int i = 0; is_new && i < spellings->count; i++)
        is_new = strcmp(spellings->items[i], text) != 0;
    if (is_new)
        spellings->items[spellings->count++] = text;
    else
        free(text);
}

static char *normalised(const char *password, UnicodeForm form) {
    Buffer text = {0};
    buffer_text(&text, password);
    if (unicode_valid_size(text.data, text.size) == text.size)
        unicode_normalise(&text, form);
    return text.data;
}

Spellings password_spellings(const char *password) {
    Spellings spellings = {0};
    add(&spellings, normalised(password, UNICODE_NFKC));
    add(&spellings, memory_copy_text(password));
    add(&spellings, normalised(password, UNICODE_NFC));
    add(&spellings, normalised(password, UNICODE_NFD));
    return spellings;
}

void password_spellings_free(Spellings *spellings) {
    while (spellings->count)
        free(spellings->items[--spellings->count]);
}
