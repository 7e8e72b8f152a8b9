/* Which matches a bot takes on. */
#ifndef MORPION_SERVER_BOT_TERMS_H
#define MORPION_SERVER_BOT_TERMS_H

#include "server/bot/view.h"

enum { TERMS_NOTE_SIZE = 160 };

/* Whether its program can play that match. One from a tournament need not be of its --game. */
bool terms_can_play(const Bot *bot, const View *view);

/* Why it will never accept that invitation, for the sender to read; or else "". */
void terms_find_objection(const Bot *bot, const View *view, char note[TERMS_NOTE_SIZE]);

#endif
