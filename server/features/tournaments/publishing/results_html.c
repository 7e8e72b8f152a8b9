#include "server/features/tournaments/publishing/results_html.h"

#include "api/csv.h"

void html_text(const ResultsPage *page, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            buffer_format(page->out, "&#%d;", *text);
        else
            buffer_add(page->out, text, 1);
    }
}

void html_name(const ResultsPage *page, const char *name) {
    buffer_text(page->out, "<bdi>");
    html_text(page, name);
    buffer_text(page->out, "</bdi>");
}

void html_word(const ResultsPage *page, const char *tag, const char *key) {
    buffer_format(page->out, "<%s>%s</%s>", tag, results_word(page->language, key), tag);
}

void html_number(const ResultsPage *page, double number) {
    decimal_write(page->out, number, STANDINGS_DECIMALS, page->language == FRENCH);
}

void html_points(const ResultsPage *page, double points) {
    int whole = (int)points;
    bool has_half = points > whole;
    if (whole || !has_half)
        buffer_integer(page->out, whole);
    buffer_text(page->out, has_half ? "½" : "");
}
