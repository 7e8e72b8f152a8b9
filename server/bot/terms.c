#include "server/bot/terms.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "api/names.h"

/* Over which a clock's initial time is spread. */
enum { TURNS_IN_A_GAME = 40 };

bool terms_can_play(const Bot *bot, const View *view) {
    const BotSettings *settings = bot->settings;
    return protocol_plays(settings->protocol, view->game) &&
           (view->in_tournament || !settings->game || !strcmp(settings->game->word.id, view->game));
}

static bool is_friend(const BotSettings *settings, const char *name) {
    char folded[NAME_FOLDED_SIZE];
    return !settings->friends ||
           (name_fold(name, folded) && json_object_get(settings->friends, folded));
}

static int64_t turn_ms(const ClockControl *clock) {
    return clock->per_move_ms + clock->increment_ms + clock->initial_ms / TURNS_IN_A_GAME;
}

void terms_find_objection(const Bot *bot, const View *view, char note[TERMS_NOTE_SIZE]) {
    const BotSettings *settings = bot->settings;
    *note = '\0';
    if (!terms_can_play(bot, view))
        snprintf(note, TERMS_NOTE_SIZE, "This bot plays only %s.",
                 settings->game ? settings->game->word.id : "ultimate");
    else if (!is_friend(settings, view->creator))
        snprintf(note, TERMS_NOTE_SIZE,
                 "This bot plays only the players that its owner has named.");
    else if (clock_is_timed(&view->clock) && turn_ms(&view->clock) < settings->min_turn_ms)
        snprintf(note, TERMS_NOTE_SIZE,
                 "This bot needs %d ms a turn, and that clock gives about %" PRId64 ".",
                 settings->min_turn_ms, turn_ms(&view->clock));
    else if (bot->keeps_own_board && view->opening_plies > (view->invited_side == 'o'))
        snprintf(note, TERMS_NOTE_SIZE, "This bot cannot begin from an opening.");
}
