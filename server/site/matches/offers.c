#include "server/site/matches/offers.h"

#include <stdlib.h>

#include "db/gate.h"
#include "server/site/commit/due.h"
#include "server/site/matches/aborting.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/play.h"
#include "server/site/players/accounts.h"

/* The match's invitations and open seats are its creator's offer, so all of it goes with them. */
static Snapshot *remove_absentee(Txn *txn, Snapshot *match, PlayerKey absentee) {
    if (absentee == match->record.people[0].key)
        return aborting_do(txn, match, ABORT_PLAYER_LEFT, absentee, NULL);
    return aborting_unseat(txn, match, absentee, ABORT_PLAYER_LEFT, absentee);
}

typedef struct {
    PlayerKey refuser, refused;
} Block;

/* The creator counts even after giving up their own seat, since the match is still in their name.
 */
static bool find_block(Txn *txn, const MatchRecord *record, Block *block) {
    const Match *match = &record->match;
    PlayerKey creator = record->people[0].key;
    for (int i = 0; !match_seat_of(match, creator) && i < match->seat_count; i++) {
        PlayerKey other = match->seats[i].player;
        Barrier barrier = store_block_between(txn->store, creator, other);
        *block = barrier == BARRIER_OWN_BLOCK ? (Block){creator, other} : (Block){other, creator};
        if (barrier != BARRIER_NONE)
            return true;
    }
    return match->seat_count > 1 &&
           store_find_block_in_match(txn->store, record->key, &block->refuser, &block->refused);
}

/* The creator stays, and somebody who is only invited goes. Else the one who blocked goes, so that
 * a block is no way to throw a player out of another's match. */
static Snapshot *separate(Txn *txn, Snapshot *match, Block block) {
    const Match *now = &match->record.match;
    PlayerKey creator = match->record.people[0].key;
    bool refuser_stays =
        block.refuser == creator ||
        (block.refused != creator && match_side_of(now, block.refused) == SIDE_NONE);
    return aborting_unseat(txn, match, refuser_stays ? block.refused : block.refuser,
                           refuser_stays ? ABORT_CANCELLED : ABORT_DECLINED, block.refuser);
}

Snapshot *offers_review_seats(Txn *txn, Snapshot *match) {
    while (match->record.match.status == MATCH_WAITING && !store_failed(txn->store)) {
        PlayerKey absentee = store_find_absentee_in_match(txn->store, match->record.key);
        PlayerKey unwilling = store_find_unwilling_in_match(txn->store, &match->record);
        Block block;
        if (absentee)
            match = remove_absentee(txn, match, absentee);
        else if (find_block(txn, &match->record, &block))
            match = separate(txn, match, block);
        else if (unwilling)
            match = aborting_unseat(txn, match, unwilling, ABORT_DECLINED, unwilling);
        else
            break;
    }
    return match;
}

/* Of an offer from an earlier release, nothing says which member of a team made it. */
static bool may_have_offered_draw(const MatchRecord *record, PlayerKey player) {
    return match_side_of(&record->match, player) == record->match.draw_offer &&
           (record->draw_offered_by == player || !record->draw_offered_by);
}

Snapshot *offers_review_draw(Txn *txn, Snapshot *match) {
    const Match *now = &match->record.match;
    for (const Seat *seat = now->seats; seat < now->seats + now->seat_count; seat++)
        if (may_have_offered_draw(&match->record, seat->player) &&
            store_is_present(txn->store, seat->player))
            return match;
    return play_set_draw_offer(txn, match, 0);
}

/* A tournament's match is left to the withdrawal, or the next game would be made for them. */
static void leave_play(Txn *txn, Snapshot *match, PlayerKey player, PlayerStanding standing) {
    const Match *now = &match->record.match;
    Side side = match_side_of(now, player);
    if (standing != STANDING_REMOVED || match->record.tournament) {
        if (may_have_offered_draw(&match->record, player))
            play_set_draw_offer(txn, match, 0);
    } else if (match_own_plies(now) < MATCH_ABORT_PLIES) {
        aborting_do(txn, match, ABORT_PLAYER_LEFT, player, NULL);
    } else {
        play_end(txn, match, player, side_other(side), MATCH_BY_RESIGNATION);
    }
}

void offers_ask_for_review(Txn *txn, PlayerKey player) {
    due_save_work(txn, &(Work){WORK_LEAVING_MATCHES, player, .due_ms = txn->now_ms});
}

bool offers_review_all(Txn *txn, Work *work) {
    PlayerStanding standing = store_standing(txn->store, work->subject);
    MatchList list = {0};
    size_t next = 0;
    store_list_unfinished_keys(txn->store, work->subject, &list);
    while (next < list.count && list.items[next].key <= work->cursor)
        next++;
    for (size_t first = next; next < list.count && (next == first || txn_has_room(txn)); next++) {
        work->cursor = list.items[next].key;
        Snapshot *match = deadlines_load_by_key(txn, work->cursor);
        if (match && match->record.match.status == MATCH_WAITING)
            offers_review_seats(txn, match);
        else if (match && match->record.match.status == MATCH_ACTIVE &&
                 standing != STANDING_PRESENT)
            leave_play(txn, match, work->subject, standing);
    }
    free(list.items);
    return next < list.count;
}
