#include "api/csv.h"

#include <strings.h>

#include "api/emit.h"

static void begin_cell(Csv *csv) {
    if (csv->in_row)
        buffer_text(csv->out, csv->semicolons ? ";" : ",");
    csv->in_row = true;
}

void csv_begin(Csv *csv, const char *names) {
    buffer_text(csv->out, "\xef\xbb\xbf");
    for (; *names; names++)
        buffer_add(csv->out, *names == ',' && csv->semicolons ? ";" : names, 1);
    csv->in_row = true;
}

#define DIGITS "0123456789"
#define NUMBER_CHARACTERS DIGITS " .,:/+-"

/* The words below are English and French: spreadsheets read those of their own language. */
static bool begins_a_month(const char *word, size_t length) {
    static const char *const MONTHS[] = {
        "january", "february",  "march",    "april",    "may",      "june",    "july",
        "august",  "september", "october",  "november", "december", "janvier", "février",
        "mars",    "avril",     "mai",      "juin",     "juillet",  "août",    "septembre",
        "octobre", "novembre",  "décembre", NULL};
    for (const char *const *month = MONTHS; length >= 3 && *month; month++)
        if (!strncasecmp(word, *month, length))
            return true;
    return false;
}

/* Digits with at most one word among them, as in 007, 1e5, May 4 or 9 pm. */
static bool is_number_or_date(const char *text) {
    const char *word = text + strspn(text, NUMBER_CHARACTERS);
    size_t length = strcspn(word, NUMBER_CHARACTERS);
    if (word[length + strspn(word + length, NUMBER_CHARACTERS)] || !strpbrk(text, DIGITS))
        return false;
    bool suffix =
        word > text && (!strncasecmp(word, "e", length) || !strncasecmp(word, "am", length) ||
                        !strncasecmp(word, "pm", length));
    return !length || suffix || begins_a_month(word, length);
}

static bool is_boolean(const char *text) {
    return strlen(text) <= strlen("false") &&
           (!strcasecmp(text, "true") || !strcasecmp(text, "false") || !strcasecmp(text, "vrai") ||
            !strcasecmp(text, "faux"));
}

/* East Asian spreadsheets take the full-width signs too. */
static bool begins_a_formula(const char *text) {
    static const char *const WIDE_SIGNS[] = {"\uFF1D", "\uFF0B", "\uFF0D",
                                             "\uFF20", "\u2212", NULL};
    for (const char *const *sign = WIDE_SIGNS; (*text & 0x80) && *sign; sign++)
        if (strncmp(text, *sign, strlen(*sign)) == 0)
            return true;
    return *text && strchr("=+-@\t\r", *text);
}

/* Only whole numbers are safe everywhere: the delimiter does not tell whether 1.5 will be read as a
 * number or as the first of May. Excel shows twelve digits as 1.23457E+11, and saves them so. */
static bool is_kept_as_it_is(const char *text) {
    enum { MOST_DIGITS = 11 };
    const char *digits = text + (*text == '-');
    size_t count = strspn(digits, DIGITS);
    if (*digits == '0')
        return !strcmp(text, "0");
    return count > 0 && count <= MOST_DIGITS && !digits[count];
}

static bool would_be_converted(const char *text) {
    return begins_a_formula(text) || *text == '\'' || is_number_or_date(text) || is_boolean(text);
}

const char *csv_unguarded(const char *cell) {
    return *cell == '\'' && would_be_converted(cell + 1) ? cell + 1 : cell;
}

static bool needs_guard(const Csv *csv, const char *text) {
    if (is_kept_as_it_is(text))
        return false;
    if (!csv->guards_only_formulas)
        return would_be_converted(text);
    bool looks_guarded = csv_unguarded(text) != text; /* a reader would drop its own apostrophe */
    return begins_a_formula(text) || looks_guarded;
}

void csv_text(Csv *csv, const char *text) {
    begin_cell(csv);
    bool quoted = strpbrk(text, ",;\"\r\n");
    buffer_text(csv->out, quoted ? "\"" : "");
    buffer_text(csv->out, needs_guard(csv, text) ? "'" : "");
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        buffer_add(csv->out, text, (size_t)(quote - text));
        buffer_text(csv->out, "\"\"");
    }
    buffer_text(csv->out, text);
    buffer_text(csv->out, quoted ? "\"" : "");
}

void csv_plain(Csv *csv, const char *text) {
    begin_cell(csv);
    buffer_text(csv->out, text ? text : "");
}

void csv_bool(Csv *csv, bool value) {
    csv_plain(csv, value ? "true" : "false");
}

void csv_integer(Csv *csv, int64_t number) {
    begin_cell(csv);
    buffer_integer(csv->out, number);
}

void decimal_write(Buffer *out, double number, int decimals, bool with_comma) {
    Buffer text = {0};
    emit_real(&text, NULL, number, decimals);
    char *point = strchr(text.data, '.');
    if (point && with_comma)
        *point = ',';
    buffer_add(out, text.data, text.size);
    buffer_free(&text);
}

void csv_real(Csv *csv, double number, int decimals) {
    begin_cell(csv);
    decimal_write(csv->out, number, decimals, csv->semicolons);
}

void csv_end_row(Csv *csv) {
    buffer_text(csv->out, "\r\n");
    csv->in_row = false;
}
