/* What the routes that give a spreadsheet share. */
#ifndef MORPION_SERVER_SITE_CALLS_CSV_ANSWER_H
#define MORPION_SERVER_SITE_CALLS_CSV_ANSWER_H

#include "api/csv.h"
#include "server/site/calls/answer.h"

static inline bool csv_is_wanted(const Call *call) {
    return field_is(call->query, "format", "csv");
}

/* It writes to the call's `out`. */
static inline Csv csv_for(Call *call) {
    return (Csv){&call->out, field_is(call->query, "delimiter", "semicolon"),
                 field_bool(call->query, "plain", false)};
}

static inline Headers csv_headers(const char *disposition) {
    Headers headers = headers_new("text/csv; charset=utf-8");
    headers_add(&headers, "Content-Disposition", disposition);
    return headers;
}

#endif
