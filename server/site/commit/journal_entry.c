#include "server/site/commit/journal_entry.h"

#include <inttypes.h>

static bool is_ordinary_move(const MatchRecord *before, const MatchRecord *after) {
    return before && after->match.ply == before->match.ply + 1 &&
           after->match.status == MATCH_ACTIVE;
}

static void add_numbers(Buffer *entry, const int64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_text(entry, " ");
        buffer_integer(entry, numbers[i]);
    }
}

void journal_entry_add_match(Buffer *entry, const MatchRecord *before, const MatchRecord *after) {
    bool is_move = is_ordinary_move(before, after);
    buffer_text(entry, is_move ? "move " : "match ");
    buffer_text(entry, after->id);
    add_numbers(entry, &(int64_t){before && before->version == after->version ? 0 : after->version},
                1);
    if (is_move) {
        const Clock *clock = &after->match.clock;
        const int64_t numbers[] = {clock->left_ms[SIDE_X], clock->left_ms[SIDE_O],
                                   clock->started_ms,      after->match.draw_offer,
                                   after->expires_at,      after->timer_due};
        buffer_text(entry, before->match.ply ? "" : " ");
        buffer_text(entry, after->moves + strlen(before->moves));
        add_numbers(entry, numbers, sizeof numbers / sizeof *numbers);
    }
    buffer_text(entry, "\n");
}

void journal_entry_add_player(Buffer *entry, const Person *person, unsigned changes) {
    buffer_format(entry, "player %s %" PRId64 " %u\n", person->id, person->key, changes);
}

void journal_entry_add_visitors(Buffer *entry, const char *kind, Online *online) {
    Buffer news = {0};
    online_write_news(online, &news);
    if (news.size)
        buffer_format(entry, "%s%s\n", kind, news.data);
    buffer_free(&news);
}
