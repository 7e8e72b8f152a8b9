#include "server/site/commit/journal_apply.h"

#include <stdlib.h>

#include "db/matches.h"

static void read_word(const char **line, char *word, size_t size) {
    *line += strspn(*line, " ");
    size_t length = strcspn(*line, " \n"), kept = length < size ? length : 0;
    memcpy(word, *line, kept);
    word[kept] = '\0';
    *line += length;
}

static int64_t read_number(const char **line) {
    char word[24];
    read_word(line, word, sizeof word);
    return strtoll(word, NULL, 10);
}

static bool apply_move(Txn *txn, const Snapshot *before, const char *line) {
    Snapshot *after = snapshot_copy(before);
    MatchRecord *record = &after->record;
    char move[GAME_MOVE_TEXT_SIZE], reason[GAME_REASON_SIZE];
    read_word(&line, move, sizeof move);
    if (!match_replay_move(&record->match, move, reason)) {
        shared_release(after);
        return false;
    }
    match_record_add_move(record, move);
    record->version++;
    record->match.clock.left_ms[SIDE_X] = read_number(&line);
    record->match.clock.left_ms[SIDE_O] = read_number(&line);
    record->match.clock.started_ms = read_number(&line);
    record->match.draw_offer = (Side)read_number(&line);
    record->expires_at = read_number(&line);
    record->timer_due = read_number(&line);
    txn_adopt_match(txn, after, true);
    return true;
}

static void apply_match(Txn *txn, const char *id, bool is_move, const char *line) {
    int64_t version = read_number(&line);
    const Snapshot *known = txn_known_match(txn, id);
    int64_t known_version = known ? known->record.version : 0;
    /* Reading a match gives its newest version, which covers its later lines too. */
    if (version && known_version >= version)
        return;
    if (is_move && known && known_version == version - 1 && apply_move(txn, known, line))
        return;
    Snapshot *stored = snapshot_load(txn->store, id, &(Problem){0});
    if (stored && known)
        snapshot_note_leaver(stored, known);
    if (stored)
        txn_adopt_match(txn, stored, stored->record.version > known_version);
}

void journal_apply(Txn *txn, const char *entry) {
    for (const char *line = entry; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        char kind[8];
        Person subject = {0};
        read_word(&line, kind, sizeof kind);
        bool is_online = strcmp(kind, "online") == 0;
        if (is_online || strcmp(kind, "looking") == 0) {
            Online *visitors = is_online ? txn->site->online : txn->site->looking;
            for (int64_t key; visitors && (key = read_number(&line));)
                online_hear(visitors, llabs(key), key > 0);
            continue;
        }
        read_word(&line, subject.id, sizeof subject.id);
        if (strcmp(kind, "player") == 0) {
            subject.key = read_number(&line);
            txn_adopt_player(txn, &subject, (unsigned)read_number(&line));
        } else {
            apply_match(txn, subject.id, strcmp(kind, "move") == 0, line);
        }
    }
}
