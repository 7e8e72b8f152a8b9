#include "server/programs/bot/account.h"

#include <stdarg.h>
#include <stdio.h>

#include "server/base/log.h"

void bot_report(const Bot *bot, const char *match, const char *format, ...) {
    char text[512];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    log_line("%smatch %s: %s", bot->prefix, match, text);
}

Client *bot_new_client(Bot *bot) {
    return client_new((ClientSettings){bot->settings->server, bot->token, "morpion-bot",
                                       bot->prefix, bot->stop, &bot->failed});
}
