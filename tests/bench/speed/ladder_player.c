#include "tests/bench/speed/ladder_player.h"

#include <stdio.h>
#include <time.h>

static void act(LadderPlayer *player, const char *match) {
    char path[PEEK_PATH_SIZE], body[PEEK_PATH_SIZE] = "{}";
    snprintf(path, sizeof path, "/v1/matches/%s/%s", peek_text(match, "id").text,
             player->resignations ? "resign" : "moves");
    if (player->resignations)
        ++*player->resignations;
    else
        snprintf(body, sizeof body, "{\"move\":\"%s\",\"ply\":%ld}",
                 peek_any_move(match, &player->random).text, peek_number(match, "ply"));
    link_send(player->link, path, player->token.text, body);
}

static void go_on(Link *link) {
    LadderPlayer *player = link->owner;
    player->is_waiting = !player->is_waiting || link->answer.status != 200;
    if (player->is_waiting)
        link_send(link, "/v1/me/turn", player->token.text, NULL);
    else
        act(player, link->answer.body.data);
}

void ladder_player_start(LadderPlayer *player) {
    player->random = (Random){(uintptr_t)player};
    player->link->owner = player;
    player->link->on_answer = go_on;
    go_on(player->link);
}

const char *ladder_settings(void) {
    static char settings[PEEK_PATH_SIZE];
    strftime(settings, sizeof settings, "format=ladder&round_delay_ms=0&ends_at=%FT%TZ",
             gmtime_r(&(time_t){time(NULL) + 24L * 3600}, &(struct tm){0}));
    return settings;
}
