/* A version's life, and all that the hosts' feature needs of it. */
#ifndef MORPION_SERVER_FEATURES_SUBMISSIONS_PROGRAMS_H
#define MORPION_SERVER_FEATURES_SUBMISSIONS_PROGRAMS_H

#include "server/features/submissions/store.h"
#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* As the API shows it, without its log. */
void programs_emit(Buffer *out, const char *name, const ProgramRecord *program);
void programs_emit_with_log(Buffer *out, Store *store, const ProgramRecord *program);

bool programs_protocol_plays(ProgramProtocol protocol, const Game *game);

/* For one whose file is whole. It then waits, or has failed if the tournament is over. */
void programs_accept(Txn *txn, const TournamentRecord *tournament, ProgramRecord *program);
/* Of a waiting one that no host will try. */
void programs_fail_untried(Txn *txn, ProgramRecord *program, ProgramRemark why);
/* For one that has become ready; or that played, and has been erased. */
void programs_tell_tournament(Txn *txn, const ProgramRecord *program);

/* These two take a record that was loaded in this transaction. A NULL language changes nothing. */
void programs_set_language(Txn *txn, ProgramRecord *program, const char *language);
/* The result of its trial. It does nothing unless the version is waiting. */
void programs_settle(Txn *txn, ProgramRecord *program, bool is_ready, const char *language,
                     const char *log);

/* What the program of that side wrote, once the match has ended. The first log stays. */
void programs_save_log(Txn *txn, const MatchRecord *match, Side side, const char *text);
/* Who has that side in a tournament's match. */
PlayerKey programs_player_of(const MatchRecord *match, Side side);

/* The answer to EVENT_MATCH_MADE: a version that plays is kept for good. */
void programs_note_match(Txn *txn, const Event *event);

#endif
