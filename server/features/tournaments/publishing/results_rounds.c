#include "server/features/tournaments/publishing/results_rounds.h"

#include <stdlib.h>

enum { WIDEST_CROSSTABLE = 20, WIDEST_OF_LONG_SCORES = 14, MOST_LISTED_PAIRINGS = 1024 };

static bool is_forfeit(const RoundShare *share) {
    return share->kind == SHARE_FORFEIT_WIN || share->kind == SHARE_FORFEIT_LOSS;
}

static bool is_over(const Tournament *tournament, const Pairing *pairing) {
    return pairing_is_over(tournament->format, tournament->games_per_pairing, pairing);
}

/* A format in which all meet is known by its needing a round for each opponent. */
static bool suits_a_crosstable(const StandingsView *view) {
    const Tournament *tournament = &view->crosstable.value;
    int count = tournament->entrant_count;
    bool all_meet =
        tournament_round_count(tournament->format, WIDEST_CROSSTABLE) >= WIDEST_CROSSTABLE - 1;
    bool has_long_scores = tournament->games_per_pairing >= 10;
    return all_meet && count <= (has_long_scores ? WIDEST_OF_LONG_SCORES : WIDEST_CROSSTABLE);
}

static const Pairing *find_meeting(const Tournament *tournament, int one, int other) {
    for (int i = 0; i < tournament->pairing_count; i++) {
        const int *met = tournament->pairings[i].entrants;
        if ((met[0] == one && met[1] == other) || (met[0] == other && met[1] == one))
            return &tournament->pairings[i];
    }
    return NULL;
}

static void write_meeting(const ResultsPage *page, const Standing *row, const Standing *column) {
    const Tournament *tournament = &page->view->crosstable.value;
    const Pairing *pairing = find_meeting(tournament, row->entrant, column->entrant);
    buffer_text(page->out, row == column ? "<td class=\"self\">" : "<td>");
    if (pairing) {
        const RoundShare *share = &row->rounds[pairing->round - 1];
        if (pairing->games)
            html_points(page, share->points);
        buffer_text(page->out, is_forfeit(share) ? "<sup>F</sup>" : "");
        buffer_text(page->out, is_over(tournament, pairing) ? "" : "*");
    }
    buffer_text(page->out, "</td>");
}

static void write_crosstable(const ResultsPage *page) {
    Buffer *out = page->out;
    const Standings *standings = &page->view->standings;
    buffer_text(out, "<section class=\"whole\">");
    html_word(page, "h2", "crosstable");
    buffer_text(out, "<div class=\"wide\"><table class=\"cross\">\n<thead><tr>");
    html_word(page, "th", "number");
    html_word(page, "th", "name");
    for (int i = 0; i < standings->count; i++)
        buffer_format(out, "<th>%d</th>", i + 1);
    buffer_text(out, "</tr></thead><tbody>\n");
    for (int i = 0; i < standings->count; i++) {
        buffer_format(out, "<tr><td>%d</td><th scope=\"row\">", i + 1);
        html_name(page, crosstable_name(&page->view->crosstable, standings->rows[i].entrant));
        buffer_text(out, "</th>");
        for (int other = 0; other < standings->count; other++)
            write_meeting(page, &standings->rows[i], &standings->rows[other]);
        buffer_text(out, "</tr>\n");
    }
    buffer_text(out, "</tbody></table></div>");
    html_word(page, "p", "crosstable_help");
    buffer_text(out, "</section>\n");
}

static void write_score(const ResultsPage *page, const Pairing *pairing, const RoundShare *share) {
    if (pairing->games)
        html_points(page, share->points);
    buffer_text(page->out, " – ");
    if (pairing->games)
        html_points(page, pairing->won[1] + pairing->drawn / 2.0);
    if (share->kind == SHARE_CANCELLED)
        html_word(page, "small", "cancelled");
    else if (!is_over(&page->view->crosstable.value, pairing))
        html_word(page, "small", "unfinished");
    else if (is_forfeit(share))
        html_word(page, "small", "forfeit");
}

/* `share` is what it gave the entrant in its first place. */
static void write_pairing(const ResultsPage *page, const Pairing *pairing,
                          const RoundShare *share) {
    const Crosstable *crosstable = &page->view->crosstable;
    bool is_bye = pairing->entrants[1] == NO_ENTRANT;
    buffer_text(page->out, "<tr><td>");
    html_name(page, crosstable_name(crosstable, pairing->entrants[0]));
    buffer_text(page->out, "</td><td>");
    if (!is_bye)
        write_score(page, pairing, share);
    else if (share->points > 0)
        html_points(page, share->points);
    buffer_text(page->out, "</td><td>");
    if (is_bye)
        html_word(page, "i", share_kind_name(share->kind));
    else
        html_name(page, crosstable_name(crosstable, pairing->entrants[1]));
    buffer_text(page->out, "</td></tr>\n");
}

static void write_list(const ResultsPage *page) {
    const Pairing *pairings = page->view->crosstable.value.pairings;
    int count = page->view->crosstable.value.pairing_count;
    const Standing **standings = standings_by_entrant(&page->view->standings);
    buffer_text(page->out, "<div class=\"rounds\">\n");
    for (int i = 0; i < count;) {
        int round = pairings[i].round;
        buffer_format(page->out, "<table><caption>%s %d</caption><tbody>\n",
                      results_word(page->language, "round"), round);
        for (; i < count && pairings[i].round == round; i++) {
            int first = pairings[i].entrants[0];
            if (first != NO_ENTRANT)
                write_pairing(page, &pairings[i], &standings[first]->rounds[round - 1]);
        }
        buffer_text(page->out, "</tbody></table>\n");
    }
    buffer_text(page->out, "</div>\n");
    free((void *)standings);
}

void results_write_rounds(const ResultsPage *page) {
    const StandingsView *view = page->view;
    if (!view->standings.round_count)
        return;
    if (suits_a_crosstable(view)) {
        write_crosstable(page);
        return;
    }
    html_word(page, "h2", "rounds");
    if (view->crosstable.value.pairing_count <= MOST_LISTED_PAIRINGS)
        write_list(page);
    else
        html_word(page, "p", "too_many_pairings");
}
