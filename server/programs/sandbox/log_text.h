/* Making a log of what a program wrote. */
#ifndef MORPION_SERVER_PROGRAMS_SANDBOX_LOG_TEXT_H
#define MORPION_SERVER_PROGRAMS_SANDBOX_LOG_TEXT_H

#include "common/buffer.h"

/* Adds the end of `written` to `log`, with "?" for each byte that is NUL or not UTF-8, and then
 * `last_words` as a line of ours unless they are NULL. It adds SANDBOX_LOG_SIZE at most. */
void log_text_add(Buffer *log, const Buffer *written, const char *last_words);

#endif
