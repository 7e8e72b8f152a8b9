#include "server/programs/bot/organisers.h"

#include <curl/curl.h>
#include <stdlib.h>

#include "api/fields.h"
#include "common/buffer.h"
#include "common/memory.h"
#include "common/now.h"
#include "server/base/log.h"
#include "server/base/thread.h"

enum { SIGN_IN_PATIENCE_MS = 5000, MOST_PAGES = 50 };

/* Each set is the keys of an object. The lock guards all that follows it. */
struct Organisers {
    json_t *names;
    atomic_bool are_names_taken; /* by a row that looks them up */
    pthread_mutex_t lock;
    pthread_cond_t all_noted;
    int rows_to_note;
    json_t *pupils, *teachers, *colleagues; /* players' ids */
    json_t *counted, *reported;             /* tournaments' ids */
};

Organisers *organisers_open(int row_count, json_t *names) {
    Organisers *organisers = memory_new(sizeof *organisers);
    *organisers = (Organisers){names,
                               .lock = PTHREAD_MUTEX_INITIALIZER,
                               .rows_to_note = row_count,
                               .pupils = json_object(),
                               .teachers = json_object(),
                               .colleagues = json_object(),
                               .counted = json_object(),
                               .reported = json_object()};
    thread_condition_init(&organisers->all_noted);
    return organisers;
}

void organisers_close(Organisers *organisers) {
    json_decref(organisers->pupils);
    json_decref(organisers->teachers);
    json_decref(organisers->colleagues);
    json_decref(organisers->counted);
    json_decref(organisers->reported);
    pthread_cond_destroy(&organisers->all_noted);
    free(organisers);
}

/* For both of these, a NULL id is in no set. */
static bool has(Organisers *organisers, const json_t *set, const char *id) {
    pthread_mutex_lock(&organisers->lock);
    bool is_there = json_object_get(set, id);
    pthread_mutex_unlock(&organisers->lock);
    return is_there;
}

/* True if it is new. */
static bool add(Organisers *organisers, json_t *set, const char *id) {
    pthread_mutex_lock(&organisers->lock);
    bool is_new = !json_object_get(set, id) && json_object_set_new(set, id, json_true()) == 0;
    pthread_mutex_unlock(&organisers->lock);
    return is_new;
}

static bool knows_nobody(const Organisers *organisers) {
    return !organisers->names && !json_object_size(organisers->teachers);
}

void organisers_note_account(Organisers *organisers, const json_t *me) {
    add(organisers, organisers->pupils, field_text(me, "id"));
    add(organisers, organisers->teachers, field_text(me, "enrolled_by_id"));
}

static void look_up_names(Organisers *organisers, Client *client) {
    for (void *entry = json_object_iter(organisers->names); entry;
         entry = json_object_iter_next(organisers->names, entry)) {
        const char *name = json_object_iter_key(entry);
        char *escaped = curl_easy_escape(NULL, name, 0);
        Buffer path = {0};
        buffer_format(&path, "/v1/players/%s", escaped);
        Answer answer = client_request(client, path.data, NULL);
        if (answer.status == 200)
            add(organisers, organisers->colleagues, field_text(answer.body, "id"));
        else if (answer.status)
            log_line("--organisers: passing over %s: %s", name, client_trouble(client));
        buffer_free(&path);
        curl_free(escaped);
    }
}

void organisers_note_sign_in(Organisers *organisers, Client *client) {
    if (client && !atomic_exchange(&organisers->are_names_taken, true))
        look_up_names(organisers, client);
    pthread_mutex_lock(&organisers->lock);
    if (!--organisers->rows_to_note) {
        pthread_cond_broadcast(&organisers->all_noted);
        if (json_object_size(organisers->pupils) && knows_nobody(organisers))
            log_line("No roster has made these accounts, so the tournaments of anybody outside the "
                     "class are played. Name the class's teachers with --organisers.");
    }
    pthread_mutex_unlock(&organisers->lock);
}

/* The row that tells of a teacher may still be signing in. One that is kept waiting by the server
 * is not waited for long. Returns whether nobody is known even then. */
static bool await_rows(Organisers *organisers) {
    int64_t end_ms = now_steady_ms() + SIGN_IN_PATIENCE_MS;
    pthread_mutex_lock(&organisers->lock);
    for (int64_t left_ms; organisers->rows_to_note && (left_ms = end_ms - now_steady_ms()) > 0;)
        thread_condition_wait(&organisers->all_noted, &organisers->lock, left_ms);
    bool is_nobody_known = knows_nobody(organisers);
    pthread_mutex_unlock(&organisers->lock);
    return is_nobody_known;
}

static void note_colleagues(Organisers *organisers, const json_t *tournament) {
    if (!has(organisers, organisers->teachers, field_text(tournament, "organiser_id")))
        return;
    for (size_t i = 0; i < field_list_size(tournament, "organiser_ids"); i++)
        add(organisers, organisers->colleagues, field_list_item(tournament, "organiser_ids", i));
}

/* Looks through the tournaments that this one runs, for a teacher's. */
static bool is_colleague(Organisers *organisers, Client *client, const char *id, const char *name) {
    char *escaped = curl_easy_escape(NULL, name, 0);
    const char *cursor = "";
    for (int page = 0; cursor && page < MOST_PAGES && !has(organisers, organisers->colleagues, id);
         page++) {
        Buffer path = {0};
        buffer_format(&path, "/v1/tournaments?organiser=%s&limit=200%s%s", escaped,
                      *cursor ? "&cursor=" : "", cursor);
        const json_t *list = client_request(client, path.data, NULL).body;
        buffer_free(&path);
        for (size_t i = 0; i < field_list_size(list, "items"); i++)
            note_colleagues(organisers, json_array_get(json_object_get(list, "items"), i));
        cursor = field_text(list, "next_cursor");
    }
    curl_free(escaped);
    return has(organisers, organisers->colleagues, id);
}

static bool creator_counts(Organisers *organisers, Client *client, const json_t *tournament) {
    const char *id = field_text(tournament, "organiser_id"),
               *name = field_text(tournament, "organiser");
    if (!id || !name)
        return false;
    if (has(organisers, organisers->teachers, id))
        return true;
    if (await_rows(organisers))
        return !has(organisers, organisers->pupils, id);
    return has(organisers, organisers->teachers, id) || is_colleague(organisers, client, id, name);
}

bool organisers_run(Organisers *organisers, Client *client, const char *tournament_id) {
    if (has(organisers, organisers->counted, tournament_id))
        return true;
    Buffer path = {0};
    buffer_format(&path, "/v1/tournaments/%s", tournament_id);
    Answer answer = client_request(client, path.data, NULL);
    buffer_free(&path);
    json_t *tournament = json_incref(answer.body); /* further requests may follow */
    bool counts = creator_counts(organisers, client, tournament);
    if (counts)
        add(organisers, organisers->counted, tournament_id);
    else if (!client_is_stopping(client) && add(organisers, organisers->reported, tournament_id))
        log_line("tournament %s: leaving its games alone: %s%s", tournament_id,
                 answer.status == 200 ? "neither the class's teachers nor --organisers include its "
                                        "creator, "
                                      : "",
                 answer.status == 200 ? field_text(tournament, "organiser")
                                      : client_trouble(client));
    json_decref(tournament);
    return counts;
}
