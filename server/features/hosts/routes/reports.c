/* What a host says of its trials and its games. */
#include "api/match_view.h"
#include "server/features/hosts/game_reports.h"
#include "server/features/hosts/openapi.h"
#include "server/features/hosts/routes/finding.h"
#include "server/features/hosts/tasks.h"
#include "server/features/submissions/programs.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/matches/routes/match_fields.h"

/* Whether a host other than this one has the language that it lacks. */
static bool another_can_try(Call *call, Store *store, const HostTask *task, const char *language) {
    HostRecord host;
    TournamentRecord tournament;
    return field_is(call->body, "status", "lacks_language") &&
           store_load_host(store, task->host, &host) && !host_has_language(&host, language) &&
           store_load_tournament(store, task->tournament, &tournament) &&
           hosts_have_language(store, &tournament, language);
}

void hosts_write_trial(Call *call, Txn *txn) {
    ProgramRecord program;
    HostTask task;
    bool exists = store_find_program(txn->store, call->parameters[1], &program);
    if (!host_find_task(call, txn->store, TASK_TRIAL, exists ? program.key : 0, &task))
        return;
    const char *language = field_text_or_empty(call->body, "language");
    if (strlen(language) > HOST_WORD_BYTES) {
        problem_field(&call->problem, "language", "A language's name has %d bytes at most.",
                      HOST_WORD_BYTES);
        return;
    }
    store_remove_task(txn->store, TASK_TRIAL, program.key);
    if (another_can_try(call, txn->store, &task, language))
        programs_set_language(txn, &program, language);
    else
        programs_settle(txn, &program, field_is(call->body, "status", "ready"), language,
                        field_text_or_empty(call->body, "log"));
}

bool hosts_check_game(Call *call) {
    const json_t *failure = json_object_get(call->body, "failure");
    if (field_is(failure, "cause", "not_built") && !field_given(failure, "side"))
        return problem_field(&call->problem, "failure.side", "Say whose program was not built.");
    return text_is_one_line(field_text(failure, "detail")) ||
           problem_field(&call->problem, "failure.detail",
                         "A detail is one line, without control characters.");
}

static GameReport read_report(const json_t *body) {
    const json_t *moves = json_object_get(body, "moves"),
                 *failure = json_object_get(body, "failure");
    GameReport report = {
        .ply = (int)field_integer(body, "ply", 0),
        .count = (int)json_array_size(moves),
        .is_out_of_time = field_is(failure, "cause", "timeout"),
        .cause = (ResignCause)(field_choice(failure, "cause", RESIGN_CAUSE_NAMES + 1) + 1),
        .detail = field_text(failure, "detail"),
    };
    for (int i = 0; i < report.count; i++) {
        const json_t *move = json_array_get(moves, (size_t)i);
        report.moves[i] =
            (ReportedMove){field_text(move, "move"), field_integer(move, "think_ms", 0)};
    }
    return report;
}

static void save_logs(Call *call, Txn *txn, const MatchRecord *record) {
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const char *log = field_text_or_empty(json_object_get(call->body, "logs"), side_name(side));
        if (*log && *record->programs[side])
            programs_save_log(txn, record, side, log);
    }
}

void hosts_write_game(Call *call, Txn *txn) {
    HostTask task;
    Snapshot *match = txn_match_unchecked(txn, call->parameters[1]);
    if (!match || !host_find_task(call, txn->store, TASK_GAME, match->record.key, &task))
        return;
    const json_t *failure = json_object_get(call->body, "failure");
    bool is_not_built = field_is(failure, "cause", "not_built");
    if (is_not_built)
        store_add_failed_build(txn->store, task.host,
                               task.programs[match_fields_side(failure, "side")]);
    if (is_not_built || field_is(failure, "cause", "host")) {
        task_give_back(txn, &task);
        return;
    }
    GameReport report = read_report(call->body);
    match = game_report_add(txn, match, &report);
    if (match && match_is_over(&match->record.match))
        save_logs(call, txn, &match->record);
}
