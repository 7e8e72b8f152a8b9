/* The matches that a bot holds or is offered, and what it should do about them next. Its "room" is
 * the number of matches that it may hold. Nothing here waits or sends: lobby.c does that. */
#ifndef MORPION_SERVER_PROGRAMS_BOT_ROOM_H
#define MORPION_SERVER_PROGRAMS_BOT_ROOM_H

#include <uthash.h>

#include "server/programs/bot/view.h"

typedef enum {
    BOOKING_INVITED,
    BOOKING_UNWANTED, /* to be declined */
    BOOKING_IGNORED,  /* it takes no room: of another game, or made by the bot's owner */
    BOOKING_WAITING,
    BOOKING_ACTIVE,
    BOOKING_OVER, /* kept for a while, so that late news of it is known for old */
} BookingState;

typedef struct {
    UT_hash_handle hh;
    char id[BOT_ID_SIZE], sender[RECORD_NAME_SIZE], note[160]; /* why it is unwanted */
    json_int_t version;
    BookingState state;
    bool is_sought, in_tournament, has_begun;
    bool is_stalled;  /* somebody else has yet to join, or to make a first move */
    int64_t since_ms; /* in this state */
    int64_t not_before_ms;
} Booking;

typedef struct {
    const Bot *bot;
    Booking *bookings; /* by id, the oldest first */
    int64_t not_before_ms, seek_not_before_ms;
} Room;

typedef struct {
    enum {
        ERRAND_NONE,
        ERRAND_ACCEPT,
        ERRAND_DECLINE,
        ERRAND_ABORT,
        ERRAND_SEEK,
        ERRAND_WATCH,
        ERRAND_LEAVE
    } kind;
    Booking *booking; /* NULL for a seek */
} Errand;

/* Whether the program can play that match. One from a tournament need not be of its --game. */
bool room_can_play(const BotSettings *settings, const View *view);

/* Returns whether there may be something new to do. `is_sought` sticks. */
bool room_note(Room *room, const View *view, bool is_sought, int64_t now_ms);
Errand room_next_errand(Room *room, int64_t now_ms);
/* The seek that is open, or NULL. */
Booking *room_find_seek(const Room *room);
void room_empty(Room *room);

#endif
