#include "tests/bench/speed/ask.h"

#include <stdarg.h>
#include <stdio.h>

const char *ask(Link *link, const char *token, const char *body, const char *path, ...) {
    char target[PEEK_PATH_SIZE];
    va_list values;
    va_start(values, path);
    vsnprintf(target, sizeof target, path, values);
    va_end(values);
    link_send(link, target, token, body);
    link_await(link);
    return link->answer.body.data;
}

Text ask_new_player(Link *link) {
    return peek_text(ask(link, NULL, "{}", "/v1/players"), "token");
}

Text ask_new_match(Link *link, const Text *creator, const char *settings) {
    return peek_text(ask(link, creator->text, settings, "/v1/matches"), "id");
}

const char *ask_join(Link *link, const Text *joiner, const Text *match) {
    return ask(link, joiner->text, "{}", "/v1/matches/%s/join", match->text);
}
