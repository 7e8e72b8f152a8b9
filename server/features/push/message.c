#include "server/features/push/message.h"

#include <stdio.h>

#include "api/emit.h"
#include "db/outcome.h"
#include "server/features/push/posting.h"

/* By language. In the first place that has "{}", a name or a number is put. */
typedef const char *const Phrase[PUSH_LANGUAGE_COUNT];

#define NBSP "\u00a0"

static Phrase INVITATION = {"An invitation", "Une invitation"};
static Phrase INVITES = {"{} invites you to play.", "{} vous invite à jouer."};
static Phrase INVITES_TO_TOURNAMENT = {"{} invites you to this tournament.",
                                       "{} vous invite à ce tournoi."};
static Phrase READY = {"Your match is ready", "Votre partie est prête"};
static Phrase WAITS = {"{} is waiting for you to start it.", "{} attend que vous la lanciez."};
static Phrase BEGUN = {"Your match has begun", "Votre partie a commencé"};
static Phrase YOUR_MOVE = {"Your move", "À vous de jouer"};
static Phrase LOW_CLOCK = {"Your time is running out", "Votre temps s’épuise"};
static Phrase AGAINST = {"Against {}.", "Contre {}."};
static Phrase AGAINST_TEAM = {"Against {} and their team.", "Contre {} et son équipe."};
static Phrase TIME_LEFT = {" You have {} left.", " Il vous reste {}."};
static Phrase DRAW_OFFER = {"You are offered a draw", "On vous propose la nulle"};
static Phrase OFFERS_DRAW = {"{} is waiting for your answer.", "{} attend votre réponse."};
static Phrase OUTCOMES[] = {
    [OUTCOME_WON] = {"You won", "Vous avez gagné"},
    [OUTCOME_DRAWN] = {"A draw", "Partie nulle"},
    [OUTCOME_LOST] = {"You lost", "Vous avez perdu"},
};
static Phrase CORRECTED = {" The organiser has corrected the result.",
                           " L’organisateur a corrigé le résultat."};
static Phrase ANNULLED = {"Your match no longer counts", "Votre partie ne compte plus"};
static Phrase ANNULLED_BY = {" A moderator has annulled it.", " Un modérateur l’a invalidée."};
static Phrase ABORTED = {"Your match was called off", "Votre partie est annulée"};
static Phrase DECLINED = {"{} has declined.", "{} a refusé."};
static Phrase EXPIRED = {"Nobody came in time.", "Personne n’est venu à temps."};
static Phrase NO_RESULT = {"It has no result.", "Elle est sans résultat."};
static Phrase STARTS = {"The tournament starts in {}.", "Le tournoi commence dans {}."};
static Phrase ROUND_STARTS = {"The next round starts in {}.",
                              "La prochaine ronde commence dans {}."};

/* The names that the server gives, in the words that the page has for them. */
static const struct {
    const char *prefix;
    Phrase words;
} GIVEN_NAMES[] = {
    {"guest-", {"Guest #{}", "Invité #{}"}},
    {"computer-", {"Computer (level {})", "Ordinateur (niveau {})"}},
    {"deleted-", {"Deleted account #{}", "Compte supprimé #{}"}},
};

static const struct {
    int seconds;
    Phrase words;
} UNITS[] = {
    {24 * 3600, {"{} days", "{}" NBSP "jours"}},
    {3600, {"{} hours", "{}" NBSP "heures"}},
    {60, {"{} minutes", "{}" NBSP "minutes"}},
    {1, {"{} s", "{}" NBSP "s"}},
};

static const char *const TYPES[NOTICE_KIND_COUNT] = {
    [NOTICE_TOURNAMENT_INVITATION] = "invitation",
    [NOTICE_ROUND] = "round",
    [NOTICE_INVITATION] = "invitation",
    [NOTICE_ACCEPTED] = "accepted",
    [NOTICE_BEGUN] = "begun",
    [NOTICE_TURN] = "turn",
    [NOTICE_DRAW_OFFER] = "draw_offer",
    [NOTICE_LOW_CLOCK] = "low_clock",
    [NOTICE_ENDED] = "ended",
};

typedef struct {
    PushLanguage language;
    const char *title;
    Buffer body;
} Words;

static void fill_in(Buffer *out, const char *phrase, const char *filling) {
    const char *gap = strstr(phrase, "{}");
    if (gap)
        buffer_format(out, "%.*s%s%s", (int)(gap - phrase), phrase, filling, gap + strlen("{}"));
    else
        buffer_text(out, phrase);
}

static void say(Words *words, Phrase phrase, const char *filling) {
    fill_in(&words->body, phrase[words->language], filling);
}

static void say_of(Words *words, Phrase phrase, const Person *person) {
    Buffer shown = {0};
    for (size_t i = 0; i < sizeof GIVEN_NAMES / sizeof *GIVEN_NAMES; i++) {
        size_t length = strlen(GIVEN_NAMES[i].prefix);
        if (!strncmp(person->name, GIVEN_NAMES[i].prefix, length))
            fill_in(&shown, GIVEN_NAMES[i].words[words->language], person->name + length);
    }
    say(words, phrase, shown.size ? shown.data : person->name);
    buffer_free(&shown);
}

/* In the largest unit of which it has two, which also spares us the singular. It is rounded down,
 * but for the few seconds that have passed since a whole number of days or hours. */
static void say_duration(Words *words, Phrase phrase, int64_t duration_ms) {
    int64_t seconds = (duration_ms + duration_ms / 100) / 1000;
    int unit = 0;
    while (UNITS[unit].seconds > 1 && seconds / UNITS[unit].seconds < 2)
        unit++;
    char number[24];
    snprintf(number, sizeof number, "%lld", (long long)(seconds / UNITS[unit].seconds));
    Buffer duration = {0};
    fill_in(&duration, UNITS[unit].words[words->language], number);
    say(words, phrase, duration.data);
    buffer_free(&duration);
}

static void say_against(Words *words, const News *news) {
    const Match *match = &news->match->match;
    Side other_side = side_other(match_side_of(match, news->player));
    say_of(words, match->places[other_side] > 1 ? AGAINST_TEAM : AGAINST, &news->other);
}

static void word_ending(Words *words, const News *news) {
    const MatchRecord *record = news->match;
    if (record->annulment.at) {
        words->title = ANNULLED[words->language];
        say_against(words, news);
        say(words, ANNULLED_BY, "");
        return;
    }
    if (record->match.status == MATCH_FINISHED) {
        Outcome outcome = final_outcome(record, match_side_of(&record->match, news->player));
        words->title = OUTCOMES[outcome][words->language];
        say_against(words, news);
        if (record->correction.at)
            say(words, CORRECTED, "");
        return;
    }
    words->title = ABORTED[words->language];
    if (record->abort_reason == ABORT_DECLINED)
        say_of(words, DECLINED, &news->other);
    else if (record->abort_reason == ABORT_EXPIRED)
        say(words, EXPIRED, "");
    else if (news->other.key)
        say_against(words, news);
    else
        say(words, NO_RESULT, "");
}

static void word_news(Words *words, const News *news) {
    PushLanguage language = words->language;
    switch (news->kind) {
    case NOTICE_TOURNAMENT_INVITATION:
        words->title = news->tournament.name;
        say_of(words, INVITES_TO_TOURNAMENT, &news->other);
        break;
    case NOTICE_ROUND:
        words->title = news->tournament.name;
        say_duration(words, news->tournament.round ? ROUND_STARTS : STARTS, news->left_ms);
        break;
    case NOTICE_INVITATION:
        words->title = INVITATION[language];
        say_of(words, INVITES, &news->other);
        break;
    case NOTICE_ACCEPTED:
        words->title = READY[language];
        say_of(words, WAITS, &news->other);
        break;
    case NOTICE_BEGUN:
        words->title = BEGUN[language];
        say_against(words, news);
        break;
    case NOTICE_TURN:
    case NOTICE_LOW_CLOCK:
        words->title = (news->kind == NOTICE_TURN ? YOUR_MOVE : LOW_CLOCK)[language];
        say_against(words, news);
        /* A short clock's time would be wrong by the time that it is read. */
        if (news->kind == NOTICE_LOW_CLOCK || news_has_long_clock(&news->match->match))
            say_duration(words, TIME_LEFT, news->left_ms);
        break;
    case NOTICE_DRAW_OFFER:
        words->title = DRAW_OFFER[language];
        say_of(words, OFFERS_DRAW, &news->other);
        break;
    default:
        word_ending(words, news);
    }
}

void push_write_message(Buffer *out, const News *news, PushLanguage language) {
    Words words = {language};
    Buffer url = {0};
    word_news(&words, news);
    buffer_format(&url, "%s/#/%s/%s", push_public_url(), news->match ? "match" : "tournament",
                  news->match ? news->match->id : news->tournament.id);
    emit_object(out, NULL);
    emit_text(out, "type", TYPES[news->kind]);
    emit_text(out, "title", words.title);
    emit_text(out, "body", words.body.data);
    emit_text(out, "url", url.data);
    if (news->match)
        emit_integer(out, "ply", news->match->match.ply);
    emit_object_end(out);
    buffer_free(&url);
    buffer_free(&words.body);
}
