/* Everything before play: answering invitations, seeking, and calling off what never begins. It has
 * a thread of its own, so that no turn waits for its requests. */
#ifndef MORPION_SERVER_PROGRAMS_BOT_LOBBY_H
#define MORPION_SERVER_PROGRAMS_BOT_LOBBY_H

#include "server/programs/bot/view.h"

typedef struct Lobby Lobby;

Lobby *lobby_open(Bot *bot);
/* Once the bot is stopping. It withdraws an open seek. */
void lobby_close(Lobby *lobby);

void lobby_tell(Lobby *lobby, const View *view);
/* The stream has begun again, and will tell of each match that is still unfinished. */
void lobby_forget(Lobby *lobby);

#endif
