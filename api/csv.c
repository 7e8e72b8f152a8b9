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

static bool would_be_converted(const char *text) {
    if (*text && strchr("=+-@\t\r'", *text))
        return true;
    bool numeric =
        *text && strchr("0123456789.", *text) && !text[strspn(text, "0123456789 .,:/+-eE")];
    return numeric || !strcasecmp(text, "true") || !strcasecmp(text, "false");
}

void csv_text(Csv *csv, const char *text) {
    begin_cell(csv);
    bool quoted = strpbrk(text, ",;\"\r\n");
    buffer_text(csv->out, quoted ? "\"" : "");
    buffer_text(csv->out, would_be_converted(text) ? "'" : "");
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

void csv_integer(Csv *csv, int64_t number) {
    begin_cell(csv);
    buffer_integer(csv->out, number);
}

void csv_real(Csv *csv, double number, int decimals) {
    Buffer text = {0};
    emit_real(&text, NULL, number, decimals);
    char *point = strchr(text.data, '.');
    if (point && csv->semicolons)
        *point = ',';
    csv_plain(csv, text.data);
    buffer_free(&text);
}

void csv_end_row(Csv *csv) {
    buffer_text(csv->out, "\r\n");
    csv->in_row = false;
}
