/* The page has the tournament's name and facts, its standings, and then its rounds
 * (results_rounds.c). It says nothing of when it was made, so that it changes only with them. */
#include "server/features/tournaments/publishing/results_page.h"

#include "api/times.h"
#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/publishing/results_rounds.h"
#include "server/features/tournaments/tournament_view.h"

static const char STYLE[] =
    "body { font: 100%/1.4 system-ui, sans-serif; color: #20233a; background: #fff;"
    " max-width: 58rem; margin: 2rem auto; padding: 0 1rem }\n"
    "h1, h2 { font-family: 'Palatino Linotype', Palatino, Georgia, serif; break-after: avoid }\n"
    "h1 { font-size: 2.2rem; line-height: 1.2; margin: 0 }\n"
    "h2 { margin: 2rem 0 .5rem }\n"
    "bdi { overflow-wrap: anywhere }\n"
    "p, dt, small, i { color: #595b6e }\n"
    "p, dt { font-size: .875rem }\n"
    "header p { font-size: 1.1rem; margin: .25rem 0 1rem }\n"
    "dl { display: flex; flex-wrap: wrap; gap: .5rem 2rem; margin: 0 }\n"
    "dd { margin: 0 }\n"
    ".wide { overflow-x: auto }\n"
    "table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }\n"
    "tr, .whole { break-inside: avoid }\n"
    "th, td { padding: .3rem .5rem; border-bottom: 1px solid #d9d9e0; text-align: right }\n"
    "thead th { font-size: .8rem; border-bottom: 2px solid #20233a; vertical-align: bottom }\n"
    "tbody th { font-weight: normal; min-width: 8rem }\n"
    ".wide tr > :first-child { width: 1% }\n"
    ".wide tr > :nth-child(2) { text-align: left }\n"
    "th small { margin-left: .5em }\n"
    ".standings td:nth-child(3), .winner > *, .winner th { font-weight: bold }\n"
    ".winner { background: #fff6c8 }\n"
    ".cross { width: auto }\n"
    ".cross tr > :nth-child(n+3) { text-align: center; min-width: 1.4em; padding: .3rem .2rem;"
    " border-left: 1px solid #d9d9e0 }\n"
    ".self { background: #d9d9e0 }\n"
    "sup { line-height: 0 }\n"
    ".rounds { columns: 22rem; gap: 2.5rem }\n"
    ".rounds table { table-layout: fixed; margin-bottom: 1.5rem; break-inside: avoid }\n"
    "caption { text-align: left; font-weight: bold; border-bottom: 2px solid #20233a }\n"
    ".rounds td:nth-child(2) { width: 5em; text-align: center }\n"
    ".rounds td:nth-child(3) { text-align: left }\n"
    ".rounds small { display: block }\n"
    "@media print { html { font-size: 9.5pt; print-color-adjust: exact }"
    " body { margin: 0; max-width: none } .wide { overflow: visible } }\n";

static void write_head(const ResultsPage *page) {
    buffer_format(page->out,
                  "<!doctype html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" content=\"" RESULTS_PAGE_POLICY
                  "\">\n<meta name=\"viewport\" content=\"width=device-width\">\n<title>",
                  results_word(page->language, "language"));
    html_text(page, page->view->crosstable.record.name);
    buffer_format(page->out, "</title>\n<style>\n%s</style>\n</head>\n", STYLE);
}

static void write_fact(const ResultsPage *page, const char *key, const char *value) {
    buffer_format(page->out, "<div><dt>%s</dt><dd>%s</dd></div>\n",
                  results_word(page->language, key), value);
}

static void write_count(const ResultsPage *page, const char *key, int count) {
    Buffer digits = {0};
    buffer_integer(&digits, count);
    write_fact(page, key, digits.data);
    buffer_free(&digits);
}

/* Without a script, the reader's time zone cannot be known. */
static void write_date(const ResultsPage *page, const char *key, int64_t time_at) {
    if (!time_at)
        return;
    char time[TIME_TEXT_SIZE];
    time_format(time_at, time);
    Buffer shown = {0};
    buffer_format(&shown, "%.10s %.5s UTC", time, strchr(time, 'T') + 1);
    write_fact(page, key, shown.data);
    buffer_free(&shown);
}

static void write_header(const ResultsPage *page) {
    const TournamentRecord *tournament = &page->view->crosstable.record;
    Language language = page->language;
    buffer_text(page->out, "<header>\n<h1>");
    html_name(page, tournament->name);
    buffer_text(page->out, "</h1>\n");
    html_word(page, "p", TOURNAMENT_STATUS_NAMES[tournament->status]);
    buffer_text(page->out, "\n<dl>\n");
    write_fact(page, "game", results_word(language, tournament->settings.game->word.id));
    write_fact(page, "format", results_word(language, tournament_format_name(tournament->format)));
    if (tournament->rounds)
        write_count(page, "rounds", tournament->rounds);
    if (tournament->games_per_pairing > 1)
        write_count(page, "games_per_pairing", tournament->games_per_pairing);
    write_date(page, "start",
               tournament->status == TOURNAMENT_OPEN ? tournament->starts_at
                                                     : tournament->started_at);
    write_date(page, "end",
               tournament->finished_at ? tournament->finished_at : tournament->ends_at);
    buffer_text(page->out, "</dl>\n</header>\n");
}

/* Which of the figures that only some formats have are worth a column. */
typedef struct {
    bool rating, round_reached, buchholz, sonneborn_berger;
} Figures;

static Figures choose_figures(const StandingsView *view) {
    const Standings *standings = &view->standings;
    Figures figures = {.rating = format_of(&view->crosstable.record)->load_records};
    for (int i = 0; i < standings->count; i++) {
        figures.round_reached |= standings->rows[i].round_reached > 0;
        figures.buchholz |= standings->rows[i].buchholz > 0;
    }
    figures.sonneborn_berger = !figures.rating && !figures.round_reached;
    return figures;
}

static void write_headings(const ResultsPage *page, Figures figures) {
    const struct {
        const char *key;
        bool is_shown;
    } headings[] = {{"rank", true},
                    {"name", true},
                    {"round_reached", figures.round_reached},
                    {"rating", figures.rating},
                    {"rating_deviation", figures.rating},
                    {"points", true},
                    {"buchholz", figures.buchholz},
                    {"sonneborn_berger", figures.sonneborn_berger},
                    {"played", true},
                    {"won", true},
                    {"drawn", true},
                    {"lost", true}};
    buffer_text(page->out, "<thead><tr>");
    for (size_t i = 0; i < sizeof headings / sizeof *headings; i++)
        if (headings[i].is_shown)
            html_word(page, "th", headings[i].key);
    buffer_text(page->out, "</tr></thead>\n");
}

static void write_cell(const ResultsPage *page, bool is_there, double number) {
    buffer_text(page->out, "<td>");
    if (is_there)
        html_number(page, number);
    buffer_text(page->out, "</td>");
}

static void write_figures(const ResultsPage *page, const Standing *row, Figures figures) {
    const TournamentRecord *tournament = &page->view->crosstable.record;
    if (figures.round_reached && tournament->started_at && row->round_reached > tournament->rounds)
        html_word(page, "td", row->disqualified ? "disqualified" : "winner");
    else if (figures.round_reached)
        write_cell(page, tournament->started_at, row->round_reached);
    if (figures.rating) {
        write_cell(page, standing_has_rating(row), (int)(row->rating.rating + 0.5));
        write_cell(page, standing_has_rating(row), (int)(row->rating.deviation + 0.5));
    }
    buffer_text(page->out, "<td>");
    html_points(page, row->points);
    buffer_text(page->out, "</td>");
    if (figures.buchholz)
        write_cell(page, true, row->buchholz);
    if (figures.sonneborn_berger)
        write_cell(page, true, row->sonneborn_berger);
    const int games[] = {row->played, row->won, row->drawn, row->lost};
    for (size_t i = 0; i < sizeof games / sizeof *games; i++)
        write_cell(page, true, games[i]);
}

static void write_row(const ResultsPage *page, const Standing *row, Figures figures) {
    const Crosstable *crosstable = &page->view->crosstable;
    const Entrant *entrant = &crosstable->entrants.items[row->entrant];
    bool has_won = crosstable->record.status == TOURNAMENT_FINISHED &&
                   standing_is_a_winner(&crosstable->value, row);
    buffer_text(page->out, has_won ? "<tr class=\"winner\">" : "<tr>");
    write_cell(page, crosstable->record.started_at, row->rank);
    buffer_text(page->out, "<th scope=\"row\">");
    html_name(page, entrant->person.name);
    if (entrant->disqualified || entrant->withdrawn) {
        buffer_text(page->out, " ");
        html_word(page, "small", entrant->disqualified ? "disqualified" : "withdrawn");
    }
    buffer_text(page->out, "</th>");
    write_figures(page, row, figures);
    buffer_text(page->out, "</tr>\n");
}

static void write_standings(const ResultsPage *page) {
    const StandingsView *view = page->view;
    html_word(page, "h2", "standings");
    if (!view->standings.count) {
        html_word(page, "p", "nobody");
        return;
    }
    Figures figures = choose_figures(view);
    buffer_text(page->out, "\n<div class=\"wide\"><table class=\"standings\">\n");
    write_headings(page, figures);
    buffer_text(page->out, "<tbody>\n");
    for (int i = 0; i < view->standings.count; i++)
        write_row(page, &view->standings.rows[i], figures);
    buffer_format(
        page->out, "</tbody></table></div>\n<p>%s</p>\n",
        results_order(page->language, tournament_format_name(view->crosstable.record.format)));
}

void results_page_write(Buffer *out, const StandingsView *view, Language language) {
    ResultsPage page = {out, view, language};
    write_head(&page);
    buffer_text(out, "<body>\n");
    write_header(&page);
    buffer_text(out, "<main>\n");
    write_standings(&page);
    if (view->detail)
        results_write_rounds(&page);
    buffer_text(out, "</main>\n</body>\n</html>\n");
}
