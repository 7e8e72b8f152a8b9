#include "server/features/hosts/view.h"

#include <stdlib.h>

#include "api/clock_fields.h"
#include "api/emit.h"
#include "api/game_view.h"
#include "api/match_view.h"
#include "api/opening.h"
#include "common/memory.h"
#include "db/matches.h"
#include "server/features/hosts/tasks.h"
#include "server/features/submissions/programs.h"
#include "server/features/tournaments/games.h"
#include "server/features/tournaments/store/tournaments.h"

static void emit_languages(Buffer *out, const HostRecord *host) {
    char *list = memory_copy_text(host->languages), *rest = list;
    emit_list(out, "languages");
    for (const char *word; (word = strsep(&rest, ",")) && rest;)
        emit_text(out, NULL, word);
    emit_list_end(out);
    free(list);
}

static void emit_unbuildable(Buffer *out, Store *store, const HostRecord *host,
                             int64_t tournament) {
    People people = store_list_unbuildable(store, tournament, host);
    emit_list(out, "cannot_build");
    for (int i = 0; i < people.count; i++)
        emit_text(out, NULL, people.items[i].name);
    emit_list_end(out);
    free(people.items);
}

void hosts_emit(Buffer *out, Store *store, const HostRecords *hosts,
                const TournamentRecord *tournament) {
    for (const HostRecord *host = hosts->items; host < hosts->items + hosts->count; host++) {
        emit_object(out, NULL);
        emit_text(out, "name", host->name);
        emit_integer(out, "jobs", host->jobs);
        emit_integer(out, "busy", store_count_tasks(store, host->key));
        emit_languages(out, host);
        emit_unbuildable(out, store, host, tournament->key);
        emit_object_end(out);
    }
}

static void begin_task(Buffer *out, const char *id, const char *kind, const HostRecord *host,
                       const TournamentRecord *tournament) {
    emit_object(out, NULL);
    emit_text(out, "id", id);
    emit_text(out, "kind", kind);
    emit_object(out, "tournament");
    emit_text(out, "id", tournament->id);
    emit_text(out, "name", tournament->name);
    emit_text(out, "organiser", tournament->organiser.name);
    emit_bool(out, "is_own", !host->owner || tournament->organiser.key == host->owner);
    emit_object_end(out);
    emit_integer(out, "first_move_ms", tournament->first_move_ms);
}

static void emit_trial(Buffer *out, Store *store, const HostRecord *host,
                       const TournamentRecord *tournament, const HostTask *task) {
    ProgramRecord program;
    if (!store_load_program(store, task->subject, &program))
        return;
    MatchSettings settings = games_settings(tournament);
    begin_task(out, program.id, "trial", host, tournament);
    programs_emit(out, "program", &program);
    emit_text(out, "game", settings.game->word.id);
    game_emit_options(out, settings.game, &settings.options);
    clock_fields_emit(out, &settings.clock);
    emit_integer(out, "opening_plies", tournament->opening_plies);
    Openings first = store_load_nth_opening(store, tournament->key, 0);
    if (first.count)
        moves_emit(out, "opening", first.items[0]);
    else
        emit_null(out, "opening");
    openings_free(&first);
    emit_object_end(out);
}

static void emit_side(Buffer *out, Store *store, const MatchRecord *record, const HostTask *task,
                      Side side) {
    ProgramRecord program;
    emit_object(out, side_name(side));
    if (store_load_program(store, task->programs[side], &program))
        programs_emit(out, "program", &program);
    else
        emit_integer(out, "computer",
                     match_record_person(record, programs_player_of(record, side))->computer_level);
    emit_object_end(out);
}

static void emit_game(Buffer *out, Reading *reading, const HostRecord *host,
                      const TournamentRecord *tournament, const HostTask *task) {
    char id[RECORD_ID_SIZE];
    Snapshot *match =
        store_find_match_id(reading->store, task->subject, id) ? reading_match(reading, id) : NULL;
    if (!match)
        return;
    const MatchRecord *record = &match->record;
    begin_task(out, id, "game", host, tournament);
    emit_name(out, "match");
    match_emit_fixed(out, record, NULL);
    match_emit_live(out, record, &(Viewpoint){0});
    char *opening = match_record_opening(record);
    moves_emit(out, "opening", opening);
    free(opening);
    emit_side(out, reading->store, record, task, SIDE_X);
    emit_side(out, reading->store, record, task, SIDE_O);
    emit_object_end(out);
    shared_release(match);
}

void host_emit_tasks(Buffer *out, Reading *reading, const HostRecord *host) {
    HostTasks tasks = store_load_tasks(reading->store, host->key);
    emit_object(out, NULL);
    emit_list(out, "items");
    for (int i = 0; i < tasks.count; i++) {
        const HostTask *task = &tasks.items[i];
        TournamentRecord tournament;
        if (!task_stands(reading->store, host, task) ||
            !store_load_tournament(reading->store, task->tournament, &tournament))
            continue;
        if (task->kind == TASK_TRIAL)
            emit_trial(out, reading->store, host, &tournament, task);
        else
            emit_game(out, reading, host, &tournament, task);
    }
    emit_list_end(out);
    emit_object_end(out);
    free(tasks.items);
}
