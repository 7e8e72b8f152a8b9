#include "server/programs/bot/room.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/names.h"
#include "common/hash_table.h"
#include "common/memory.h"

enum {
    /* What a server lets one player have. Without --max-games an opponent may take half of it. */
    SERVER_MAX_GAMES = 200,
    REMEMBERED_MS = 60000,
    TURNS_IN_A_GAME = 40, /* over which a clock's initial time is spread */
};

bool room_can_play(const BotSettings *settings, const View *view) {
    const Game *game = game_find(view->game);
    return protocol_plays(settings->protocol, game) &&
           (view->in_tournament || !settings->game || settings->game == game);
}

static bool is_friend(const BotSettings *settings, const char *name) {
    char folded[NAME_FOLDED_SIZE];
    return !settings->friends ||
           (name_fold(name, folded) && json_object_get(settings->friends, folded));
}

/* Whether it will never accept that invitation. `note` then says why, for the sender to read. */
static bool objects(const Bot *bot, const View *view, char *note, size_t size) {
    const BotSettings *settings = bot->settings;
    const ClockControl *clock = &view->clock;
    int64_t turn_ms =
        clock->per_move_ms + clock->increment_ms + clock->initial_ms / TURNS_IN_A_GAME;
    *note = '\0';
    if (!room_can_play(settings, view))
        snprintf(note, size, "This bot plays only %s.",
                 settings->game ? settings->game->word.id
                                : protocol_first_game(settings->protocol));
    else if (!is_friend(settings, view->creator))
        snprintf(note, size, "This bot plays only the players that its owner has named.");
    else if (clock_is_timed(clock) && turn_ms < settings->min_turn_ms)
        snprintf(note, size, "This bot needs %d ms a turn, and that clock gives about %" PRId64 ".",
                 settings->min_turn_ms, turn_ms);
    /* As o, it can follow an opening of one ply, which is just x's first move. */
    else if (bot->keeps_own_board && view->opening_plies > (view->invited_side == 'o'))
        snprintf(note, size, "This bot cannot begin from an opening.");
    return *note;
}

static BookingState state_of(const Room *room, Booking *booking, const View *view) {
    const Bot *bot = room->bot;
    if (view->status == VIEW_OVER || (!view->side && !view->invited_side))
        return BOOKING_OVER; /* or it has no seat any more, taken or reserved */
    if (!view->side)
        return objects(bot, view, booking->note, sizeof booking->note) ? BOOKING_UNWANTED
                                                                       : BOOKING_INVITED;
    bool can_play = room_can_play(bot->settings, view);
    if (!can_play && booking->state != BOOKING_IGNORED)
        bot_report(bot, view->id, "leaving it alone%s: it is %s, %s",
                   view->in_tournament ? ", and so forfeiting it" : "", view->game,
                   protocol_plays(bot->settings->protocol, game_find(view->game))
                       ? "which is not the --game"
                       : "which only --protocol json can play");
    if (can_play && view->status == VIEW_ACTIVE)
        return BOOKING_ACTIVE;
    bool is_owners = !booking->is_sought && !strcmp(view->creator_id, bot->player_id);
    return !can_play || is_owners ? BOOKING_IGNORED : BOOKING_WAITING;
}

bool room_note(Room *room, const View *view, bool is_sought, int64_t now_ms) {
    Booking *booking;
    HASH_FIND_STR(room->bookings, view->id, booking);
    if (!booking) {
        booking = memory_new(sizeof *booking);
        snprintf(booking->id, sizeof booking->id, "%s", view->id);
        snprintf(booking->sender, sizeof booking->sender, "%s", view->creator_id);
        HASH_ADD_STR(room->bookings, id, booking);
    }
    booking->is_sought |= is_sought;
    if (view->version < booking->version)
        return false;
    BookingState state = state_of(room, booking, view);
    bool is_stalled = state == BOOKING_WAITING
                          ? !booking->is_sought
                          : state == BOOKING_ACTIVE && !view->in_tournament &&
                                view->is_other_sides_turn &&
                                view->ply < view->opening_plies + MATCH_ABORT_PLIES;
    bool is_news =
        !booking->version || state != booking->state || is_stalled != booking->is_stalled;
    booking->version = view->version;
    booking->state = state;
    booking->is_stalled = is_stalled;
    booking->in_tournament = view->in_tournament;
    booking->has_begun |= state == BOOKING_ACTIVE;
    if (is_news) {
        booking->since_ms = now_ms;
        booking->not_before_ms = 0;
        if (booking->has_begun && booking->is_sought) /* so the next seek need not wait */
            room->seek_not_before_ms = 0;
    }
    return is_news;
}

static bool takes_room(const Booking *booking) {
    return booking->state == BOOKING_WAITING || booking->state == BOOKING_ACTIVE;
}

Booking *room_find_seek(const Room *room) {
    Booking *booking = room->bookings;
    while (booking && !(booking->is_sought && booking->state == BOOKING_WAITING))
        booking = booking->hh.next;
    return booking;
}

/* What one sender holds now, and has had of late. */
typedef struct {
    UT_hash_handle hh;
    int held, served;
} Share;

typedef struct {
    Share *shares;
    int held, sought;
} Census;

static Census take_census(const Room *room) {
    Census census = {0};
    for (const Booking *booking = room->bookings; booking; booking = booking->hh.next) {
        census.held += takes_room(booking);
        census.sought += takes_room(booking) && booking->is_sought;
        if (booking->in_tournament || (!takes_room(booking) && !booking->has_begun))
            continue;
        Share *share;
        HASH_FIND_STR(census.shares, booking->sender, share);
        if (!share) {
            share = memory_new(sizeof *share);
            HASH_ADD_KEYPTR(hh, census.shares, booking->sender, strlen(booking->sender), share);
        }
        share->held += takes_room(booking);
        share->served++;
    }
    return census;
}

/* The oldest from whoever has been served least, and may still have one more. */
static Booking *choose_invitation(const Room *room, const Census *census, int64_t now_ms) {
    int max_games = room->bot->settings->max_games;
    int most_held = !max_games ? SERVER_MAX_GAMES / 2 : max_games > 1 ? max_games - 1 : 1;
    Booking *chosen = NULL;
    int least_served = INT32_MAX;
    for (Booking *booking = room->bookings; booking; booking = booking->hh.next) {
        if (booking->state != BOOKING_INVITED || booking->not_before_ms > now_ms)
            continue;
        Share *share, nothing = {0};
        HASH_FIND_STR(census->shares, booking->sender, share);
        share = share ? share : &nothing;
        if (share->held < most_held && share->served < least_served) {
            least_served = share->served;
            chosen = booking;
        }
    }
    return chosen;
}

/* Takes on a match, or gives up the seek to make room for one. */
static Errand fill(const Room *room, const Census *census, int64_t now_ms) {
    const BotSettings *settings = room->bot->settings;
    int spare = settings->max_games ? settings->max_games - census->held : 1;
    Booking *invitation = choose_invitation(room, census, now_ms), *seek = room_find_seek(room);
    if (invitation && spare > 0)
        return (Errand){ERRAND_ACCEPT, invitation};
    if (seek && seek->not_before_ms <= now_ms && (spare < 0 || (invitation && !spare)))
        return (Errand){ERRAND_LEAVE, seek};
    /* With no cap, two bots that both seek would otherwise make matches without end. */
    bool may_seek = settings->seek && spare > 0 && (settings->max_games || !census->sought);
    if (room->seek_not_before_ms > now_ms)
        return (Errand){0};
    return (Errand){seek ? ERRAND_WATCH : may_seek ? ERRAND_SEEK : ERRAND_NONE, seek};
}

/* Gets rid of a match that is unwanted or stalled, and forgets those that are long over. */
static Errand clear(Room *room, int64_t now_ms) {
    int64_t patience_ms = room->bot->settings->abort_after_s * 1000L;
    Errand errand = {0};
    for (Booking *booking = room->bookings, *next; booking; booking = next) {
        next = booking->hh.next;
        bool is_free = !errand.kind && booking->not_before_ms <= now_ms;
        if (booking->state == BOOKING_OVER && now_ms - booking->since_ms > REMEMBERED_MS) {
            HASH_DEL(room->bookings, booking);
            free(booking);
        } else if (is_free && booking->state == BOOKING_UNWANTED) {
            errand = (Errand){ERRAND_DECLINE, booking};
        } else if (is_free && booking->is_stalled && patience_ms &&
                   now_ms - booking->since_ms >= patience_ms) {
            errand = (Errand){ERRAND_ABORT, booking};
        }
    }
    return errand;
}

Errand room_next_errand(Room *room, int64_t now_ms) {
    if (room->not_before_ms > now_ms)
        return (Errand){0};
    Census census = take_census(room);
    Errand errand = fill(room, &census, now_ms);
    HASH_FREE_ALL(census.shares);
    return errand.kind ? errand : clear(room, now_ms);
}

void room_empty(Room *room) {
    HASH_FREE_ALL(room->bookings);
}
