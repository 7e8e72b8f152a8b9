/* Whose tournaments a class's programs play in.
 *
 * A pupil holds their own token, so they can join any tournament, and make any number with a second
 * account. Each of those games would take processor time from the class. So a tournament counts
 * only by who has made it, which no pupil can choose:
 *
 * - a teacher: one whose roster made an account of the class, as /v1/me says;
 * - somebody whom a teacher has named as an organiser, in a tournament that the teacher made;
 * - somebody whom --organisers names.
 *
 * To be among a tournament's further organisers proves nothing by itself, since anybody can be
 * named there without being asked.
 *
 * A list that was written by hand may have no account that a roster made. Without --organisers,
 * anybody who is not in that class then counts. */
#ifndef MORPION_SERVER_PROGRAMS_BOT_ORGANISERS_H
#define MORPION_SERVER_PROGRAMS_BOT_ORGANISERS_H

#include "server/programs/client.h"

typedef struct Organisers Organisers;

/* `names` are those of --organisers, folded, as the keys of an object; or NULL. */
Organisers *organisers_open(int row_count, json_t *names);
void organisers_close(Organisers *organisers);

/* Takes a row's answer from /v1/me. */
void organisers_note_account(Organisers *organisers, const json_t *me);
/* Once for each row, when it has signed in; or with NULL, when it has failed to. The first client
 * serves to look up the `names`, so that nobody gains by taking one of them later. */
void organisers_note_sign_in(Organisers *organisers, Client *client);
/* Asks the server if need be, and tells the user of each tournament that does not count. Any thread
 * may call it, with the client of the row whose game it is, so that no other row waits. */
bool organisers_run(Organisers *organisers, Client *client, const char *tournament_id);

#endif
