#include "server/programs/sandbox/log_text.h"

#include "api/unicode.h"
#include "server/programs/sandbox/sandbox.h"

void log_text_add(Buffer *log, const Buffer *written, const char *last_words) {
    Buffer whole = {0};
    buffer_add(&whole, written->size ? written->data : "", written->size);
    if (last_words)
        buffer_format(&whole, "%s[morpion] %s\n",
                      whole.size && whole.data[whole.size - 1] != '\n' ? "\n" : "", last_words);
    size_t at = whole.size > SANDBOX_LOG_SIZE ? whole.size - SANDBOX_LOG_SIZE : 0;
    buffer_text(log, "");
    while (at < whole.size) {
        size_t valid = unicode_valid_size(whole.data + at, whole.size - at);
        buffer_add(log, valid ? whole.data + at : "?", valid ? valid : 1);
        at += valid ? valid : 1;
    }
    buffer_free(&whole);
}
