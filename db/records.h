/* What the store keeps, as plain values. Members ending in `_at` are milliseconds since 1970, and
 * 0 or "" means "none". */
#ifndef MORPION_DB_RECORDS_H
#define MORPION_DB_RECORDS_H

#include "rules/match.h"
#include "rules/rating.h"

/* Sizes include the final NUL. */
enum {
    RECORD_ID_SIZE = 13,
    RECORD_NAME_SIZE = 129,
    RECORD_DIGEST_SIZE = 44, /* 32 bytes in base 64 */
    RECORD_SHA256_SIZE = 65, /* the same in hexadecimal */
    RECORD_PASSWORD_HASH_SIZE = 128,
};

typedef struct {
    PlayerKey key;
    char id[RECORD_ID_SIZE];
    char name[RECORD_NAME_SIZE];
    uint8_t computer_level; /* 0 for a person or a bot */
} Person;

/* Whose invitations a player takes: see gate.h. The numbers are stored. */
typedef enum {
    INVITATIONS_FROM_ANYBODY,
    INVITATIONS_FROM_FOLLOWED,
    INVITATIONS_FROM_NOBODY,
    INVITATIONS_FROM_CLASS,
    INVITATIONS_FROM_COUNT,
} InvitationsFrom;

typedef struct {
    Person person;
    InvitationsFrom invitations_from;
    bool bot, deleted, may_enrol, suspended, moderator;
    PlayerKey enrolled_by; /* the organiser whose roster made it, or 0 */
    int64_t created_at;
    char password_hash[RECORD_PASSWORD_HASH_SIZE];
    bool ever_had_password;      /* even if a recovery has cleared it since */
    int64_t password_changed_at; /* or cleared; a restore keeps the later of two passwords */
} PlayerRecord;

/* How a token came to be, which helps its player to tell it from their others. The numbers are
 * stored. */
typedef enum {
    ORIGIN_UNKNOWN, /* it is older than this record */
    ORIGIN_REGISTRATION,
    ORIGIN_PASSWORD,
    ORIGIN_TOKEN,
    ORIGIN_SLIP,         /* the one that is printed on it */
    ORIGIN_SLIP_SIGN_IN, /* one that was given for that, or for its code */
    ORIGIN_RECOVERY_CODE,
    ORIGIN_MODERATOR, /* or the admin */
    ORIGIN_COUNT,
} TokenOrigin;

typedef struct {
    char hash[RECORD_DIGEST_SIZE];
    PlayerKey player;
    bool events_only;
    bool is_spare; /* from a class list that was sent again, and not yet used */
    /* Both are "" unless it is on a slip. */
    char code_hash[RECORD_DIGEST_SIZE];
    char slip_of[RECORD_ID_SIZE]; /* the tournament that the slip was made for */
    TokenOrigin origin;
    int64_t created_at;
    int64_t last_used_at; /* to the hour */
} TokenRecord;

typedef struct {
    int64_t won, drawn, lost;
} Tally;

typedef struct {
    const Game *game;
    GameOptions options; /* shuffles that are left out are drawn for each match */
    ClockControl clock;
    bool rated;
} MatchSettings;

/* The numbers are stored. */
typedef enum { TIMER_NONE, TIMER_BY_DATE, TIMER_BY_PLAY_CLOCK, TIMER_KIND_COUNT } TimerKind;

/* The numbers are stored. */
typedef enum {
    ABORT_UNKNOWN,
    ABORT_DECLINED,
    ABORT_CANCELLED,
    ABORT_EXPIRED,
    ABORT_TOURNAMENT_CANCELLED,
    ABORT_PLAYER_LEFT,
    ABORT_NO_SHOW,   /* in a ladder, somebody left it before both had moved */
    ABORT_HOST_LOST, /* its host could not finish it, so it is played again */
    ABORT_REASON_COUNT,
} AbortReason;

/* How a player's program failed. The numbers are stored. */
typedef enum { CAUSE_NONE, CAUSE_CRASH, CAUSE_ILLEGAL_MOVE, CAUSE_NO_ANSWER } ResignCause;
enum { RESIGN_CAUSE_COUNT = CAUSE_NO_ANSWER + 1 };

/* Nothing that is stored is due earlier than these. INT64_MAX is never. */
typedef struct {
    int64_t date_at;          /* expiries and rounds */
    int64_t flag_ms, work_ms; /* on the play clock */
} Agenda;

/* A stored timer, or a piece of work. */
typedef struct {
    int kind;
    int64_t subject, due;
} Due;

typedef struct {
    Due *items; /* the earliest first; the caller frees it */
    size_t count;
} DueList;

/* How a match moved its players' ratings. The numbers are stored. */
typedef enum {
    RATING_UNMOVED,
    RATING_WITHOUT_IDLING, /* it is from before deviations grew */
    RATING_WITH_IDLING,    /* and from before they had bounds */
    RATING_BOUNDED,        /* and from before farming was guarded against */
    RATING_GUARDED,
    RATING_RULE_COUNT,
} RatingRule;

/* The result that counts in a tournament, in place of the match's own. */
typedef struct {
    int64_t at;   /* 0 if there is none */
    PlayerKey by; /* 0 for the admin */
    Side winner;
    char *note; /* owned by its match; may be NULL */
} Correction;

/* A moderator has struck the match off the record: see outcome.h. */
typedef struct {
    int64_t at; /* 0 if there is none */
    char *note; /* owned by its match; may be NULL */
} Annulment;

typedef struct {
    int64_t key;
    char id[RECORD_ID_SIZE];
    int64_t version;
    Match match; /* its times are on the play clock */
    char *moves; /* owned; separated by spaces */

    Person *people; /* owned; the creator, then whoever else has a seat or has ruled on it */
    int person_count;

    GameOptions asked_options; /* as the creator gave them, before any shuffle */
    bool rated, from_matchmaking;
    bool is_unlisted; /* while it waits, its id is an invitation, so only its players are told it */
    bool is_prompt_rematch; /* the first offer of a rematch, soon after a game that was played */
    bool refuses_bots;      /* the wish of whoever waits in it, if it is from matchmaking */
    int64_t tournament;
    char tournament_id[RECORD_ID_SIZE];
    int round, board;
    char programs[2][RECORD_SHA256_SIZE]; /* by side: what a host plays for it, if anything */
    bool second_showed_up;                /* noted only while the first side may yet forfeit */

    PlayerKey draw_offered_by; /* who made the latest offer, if that is known */
    PlayerKey ended_by;
    AbortReason abort_reason;
    ResignCause resign_cause;
    char *note; /* owned; what whoever aborted or resigned it said, or NULL */
    Correction correction;
    Annulment annulment;
    RatingRule rating_rule;
    double rating_changes[2]; /* by side */
    char rematch[RECORD_ID_SIZE];
    int64_t seq, created_at, finished_at, expires_at;
    int64_t change; /* see changes.h; only a walk of the history reads it */
    TimerKind timer;
    int64_t timer_due; /* when to look at it again: never later than its real deadline */
} MatchRecord;

typedef struct {
    PlayerKey player;
    int64_t played_at, clock_ms;
    int64_t think_ms; /* negative if it is not known */
} MoveTiming;

/* The creator, for a key that has no seat. */
static inline const Person *match_record_person(const MatchRecord *record, PlayerKey key) {
    int index = record->person_count - 1;
    while (index > 0 && record->people[index].key != key)
        index--;
    return &record->people[index];
}

static inline bool match_record_has_computer(const MatchRecord *record) {
    for (int i = 0; i < record->person_count; i++)
        if (record->people[i].computer_level)
            return true;
    return false;
}

#endif
