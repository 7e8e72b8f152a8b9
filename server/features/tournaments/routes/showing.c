#include "server/features/tournaments/routes/showing.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/emit.h"
#include "api/wording.h"
#include "db/players.h"
#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/games.h"
#include "server/features/tournaments/openapi.h"
#include "server/features/tournaments/status.h"
#include "server/features/tournaments/store/organisers.h"
#include "server/features/tournaments/store/parts.h"
#include "server/features/tournaments/tournament_view.h"
#include "server/site/calls/patience.h"
#include "server/site/calls/views.h"

enum { LONGEST_WAIT_MS = 5000 };

typedef struct {
    const TournamentPart *part;
    int64_t came_us;
    PairingNeed awaited; /* the least urgent that must be met first */
    Patience patience;
    SharedView *view; /* NULL while it waits */
} Showing;

PlayerKey tournament_actor(const Call *call) {
    return call->is_admin ? TOURNAMENT_ADMIN : call_player(call);
}

bool tournament_is_run_by(const Call *call, const TournamentRecord *tournament) {
    return call->is_admin || tournament_has_organiser(tournament, call_player(call));
}

bool tournament_require_run_by(Call *call, const TournamentRecord *tournament) {
    return tournament_is_run_by(call, tournament) ||
           problem_set(&call->problem, PROBLEM_NOT_THE_ORGANISER,
                       "Only this tournament's organiser, %s, and its co-organisers may do that.",
                       tournament->organiser.name);
}

bool tournament_is_visible(const Call *call, Store *store, const TournamentRecord *tournament) {
    return !tournament->hidden || call->is_admin ||
           store_may_see_tournament(store, tournament->key, call_player(call));
}

bool tournament_find_visible(const Call *call, Store *store, const char *id,
                             TournamentRecord *tournament) {
    return store_find_tournament(store, id, tournament) &&
           tournament_is_visible(call, store, tournament);
}

bool tournament_find_named(Call *call, Store *store, TournamentRecord *tournament) {
    return tournament_find_visible(call, store, call->parameters[0], tournament) ||
           problem_set(&call->problem, PROBLEM_NOT_FOUND, "There is no tournament with the id %s.",
                       wording_quote(call->parameters[0]).text);
}

bool tournament_find_own(Call *call, Store *store, TournamentRecord *tournament) {
    return tournament_find_named(call, store, tournament) &&
           tournament_require_run_by(call, tournament);
}

static void render_whole(Call *call, Store *store, const TournamentRecord *tournament) {
    tournament_emit(&call->out, store, tournament, &call->problem);
}

const TournamentPart WHOLE_TOURNAMENT = {"tournament", render_whole};

/* The caller frees it. */
static char *key_of(const Call *call, const TournamentPart *part,
                    const TournamentRecord *tournament) {
    bool for_organiser = part->is_personal && tournament_is_run_by(call, tournament);
    Buffer key = {0};
    buffer_format(&key, "%s %d %s", part->name, for_organiser, tournament->id);
    /* The whole tournament depends on no query, and is shown by routes that have their own. */
    const Field *query = part == &WHOLE_TOURNAMENT ? NULL : call->route->query;
    for (const Field *field = query; field && field->name; field++) {
        const json_t *value = json_object_get(call->query, field->name);
        char *text = value ? json_dumps(value, JSON_ENCODE_ANY) : NULL;
        buffer_format(&key, " %s", text ? text : "-");
        free(text);
    }
    return key.data;
}

/* One that was read after the request came, whatever its version: a crowd then shares one read. */
static SharedView *find_since(const Call *call, const TournamentPart *part,
                              const TournamentRecord *tournament, int64_t since_us) {
    char *key = key_of(call, part, tournament);
    SharedView *view = views_find_since(call, key, since_us);
    free(key);
    return view;
}

SharedView *tournament_view(Call *call, Reading *reading, const TournamentPart *part,
                            const TournamentRecord *tournament) {
    char *key = key_of(call, part, tournament);
    /* It shows names, so a rename must change it too. Both numbers only rise, so their sum does. */
    int64_t version = tournament->version + store_count_renames(reading->store);
    SharedView *view = views_find_version(call, key, version, reading->began_us);
    if (!view) {
        Buffer kept = call->out;
        call->out = (Buffer){0};
        part->render(call, reading->store, tournament);
        if (!part->headers)
            buffer_text(&call->out, "\n");
        if (!call->problem.code && !store_failed(reading->store))
            view = views_add(call, key, version, reading->began_us);
        buffer_free(&call->out);
        call->out = kept;
    }
    free(key);
    return view;
}

bool tournament_emit_listed(Call *call, Reading *reading, const TournamentRecord *tournament) {
    SharedView *view = tournament_view(call, reading, &WHOLE_TOURNAMENT, tournament);
    if (!view)
        return false;
    emit_name(&call->out, NULL);
    buffer_add(&call->out, view->body->bytes, view->body->size - strlen("\n"));
    shared_release(view);
    return true;
}

static void read_view(Call *call, Reading *reading) {
    Showing *showing = CALL_STATE(call, Showing);
    const TournamentPart *part = showing->part;
    TournamentRecord tournament;
    bool follows_write = showing->awaited == NEED_ENDING;
    /* Whoever has just left a hidden tournament could see it when they asked. */
    if (!(follows_write &&
          store_find_tournament(reading->store, call->parameters[0], &tournament)) &&
        !tournament_find_named(call, reading->store, &tournament))
        return;
    /* A write also waits for endings, of which a view that is at hand says nothing. */
    showing->view = follows_write ? NULL : find_since(call, part, &tournament, showing->came_us);
    if (showing->view)
        return;
    /* So that a ruling or a `from` is answered with its effect. Entrants are not kept waiting. */
    if (follows_write && tournament_is_run_by(call, &tournament) &&
        (store_load_work(reading->store, WORK_RECOUNT, tournament.key, &(Work){0}) ||
         store_load_work(reading->store, WORK_QUALIFIERS, tournament.key, &(Work){0})))
        return;
    bool may_wait = follows_write || format_of(&tournament)->pace->shows_whole_rounds;
    if (!may_wait || !games_are_owed(reading->store, tournament.key, showing->awaited))
        showing->view = tournament_view(call, reading, part, &tournament);
}

static void answer_view(Call *call) {
    const Showing *showing = CALL_STATE(call, Showing);
    Headers headers = showing->part->headers ? showing->part->headers() : headers_new(TYPE_JSON);
    char location[sizeof "/v1/tournaments/" + CALL_PARAMETER_SIZE];
    snprintf(location, sizeof location, "/v1/tournaments/%s", call->parameters[0]);
    if (call->status == 201)
        headers_add(&headers, "Location", location);
    if (showing->part->is_personal)
        headers_add(&headers, "Vary", "Authorization");
    call->shared_out = shared_hold(showing->view->body);
    if (showing->awaited == NEED_ENDING)
        answer_with(call, &headers);
    else
        answer_tagged(call, &headers, showing->view->etag);
}

static void look(Call *call);

static void answer_or_wait(Call *call) {
    Showing *showing = CALL_STATE(call, Showing);
    if (showing->view) {
        answer_view(call);
    } else if (showing->awaited == NEED_ENDING) {
        patience_await_effect(&showing->patience, call, look);
    } else if (!patience_wait(&showing->patience, call, LONGEST_WAIT_MS, look)) {
        showing->awaited = NEED_NOTHING;
        look(call);
    }
}

static void look(Call *call) {
    call_read(call, read_view, answer_or_wait);
}

static void clear_showing(Call *call) {
    shared_release(CALL_STATE(call, Showing)->view);
}

static void show(Call *call, const TournamentPart *part, PairingNeed awaited) {
    *CALL_NEW_STATE(call, Showing, clear_showing) = (Showing){part, now_steady_us(), awaited};
    look(call);
}

void tournament_show(Call *call, const TournamentPart *part) {
    show(call, part, NEED_FIRST_GAME);
}

/* The answer to a write, once its games have been made or ended. */
void tournaments_show_changed(Call *call) {
    show(call, &WHOLE_TOURNAMENT, NEED_ENDING);
}
