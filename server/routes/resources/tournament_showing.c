#include "server/routes/resources/tournament_showing.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/tournament_view.h"
#include "db/players.h"
#include "db/tournaments.h"
#include "server/routes/calls/csv_answer.h"
#include "server/routes/calls/patience.h"
#include "server/routes/calls/views.h"
#include "server/site/tournaments/games.h"
#include "server/site/tournaments/tournaments.h"

enum { LONGEST_WAIT_MS = 5000 };

typedef struct {
    const TournamentPart *part;
    char id[CALL_PARAMETER_SIZE];
    Buffer key;
    int64_t came_us;
    PairingNeed awaited; /* the least urgent that must be met first */
    Patience patience;
    SharedView *view; /* NULL while it waits */
} Showing;

static void render_whole(Call *call, Store *store, const TournamentRecord *tournament) {
    Entrants entrants = store_load_entrants(store, tournament->key);
    Entrants guests = store_load_guests(store, tournament->key);
    tournament_emit(&call->out, tournament, &entrants, &guests);
    free(entrants.items);
    free(guests.items);
}

const TournamentPart WHOLE_TOURNAMENT = {"tournament", render_whole};

static void read_view(Call *call, Reading *reading) {
    Showing *showing = call->scratch;
    const char *key = showing->key.data;
    Store *store = reading->store;
    /* A write also waits for endings, of which a view that is at hand says nothing. */
    if (showing->awaited < NEED_ENDING &&
        (showing->view = views_find_since(call, key, showing->came_us)))
        return;
    TournamentRecord tournament;
    if (!tournament_find(store, showing->id, &tournament, &call->problem) ||
        games_are_owed(store, tournament.key, showing->awaited))
        return;
    int64_t version = tournament.version + store_count_renames(store); /* both only rise */
    if ((showing->view = views_find_version(call, key, version)))
        return;
    showing->part->render(call, store, &tournament);
    if (!csv_is_wanted(call))
        buffer_text(&call->out, "\n");
    if (!call->problem.code && !store_failed(store))
        showing->view = views_add(call, key, version, reading->began_us);
}

static void answer_view(Call *call) {
    const Showing *showing = call->scratch;
    Headers headers =
        csv_is_wanted(call) ? csv_headers(showing->part->csv_disposition) : headers_new(TYPE_JSON);
    char location[sizeof "/v1/tournaments/" + CALL_PARAMETER_SIZE];
    snprintf(location, sizeof location, "/v1/tournaments/%s", showing->id);
    if (call->status == 201)
        headers_add(&headers, "Location", location);
    call->shared_out = shared_hold(showing->view->body);
    if (showing->awaited == NEED_ENDING)
        answer_with(call, &headers);
    else
        answer_tagged(call, &headers, showing->view->etag);
}

static void look(Call *call);

static void answer_or_wait(Call *call) {
    Showing *showing = call->scratch;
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

static void clear_showing(void *scratch) {
    Showing *showing = scratch;
    buffer_free(&showing->key);
    shared_release(showing->view);
}

static void write_key(const Call *call, Showing *showing) {
    Buffer *key = &showing->key;
    buffer_format(key, "%s %zu %s", showing->part->name, strlen(showing->id), showing->id);
    for (const Field *field = showing->part->query; field && field->name; field++) {
        const json_t *value = json_object_get(call->query, field->name);
        char *text = value ? json_dumps(value, JSON_ENCODE_ANY) : NULL;
        buffer_format(key, " %s", text ? text : "-");
        free(text);
    }
}

static void show(Call *call, const TournamentPart *part, const char *id, PairingNeed awaited) {
    Showing showing = {part, .came_us = now_steady_us(), .awaited = awaited};
    snprintf(showing.id, sizeof showing.id, "%s", id);
    write_key(call, &showing);
    *(Showing *)call_scratch(call, sizeof showing, clear_showing) = showing;
    look(call);
}

void tournament_show(Call *call, const TournamentPart *part) {
    show(call, part, call->parameters[0], NEED_FIRST_GAME);
}

void tournament_show_changed(Call *call, const char *id) {
    show(call, &WHOLE_TOURNAMENT, id, NEED_ENDING);
}
