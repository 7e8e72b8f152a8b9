/* A study's results, three ways. It must have a variant. */
#ifndef MORPION_SERVER_LAB_REPORTS_H
#define MORPION_SERVER_LAB_REPORTS_H

#include "db/embedded.h"
#include "server/lab/study.h"

void report_text(const Study *study, Buffer *out);
void report_json(const Study *study, Buffer *out);

typedef struct {
    const EmbeddedFile *page_files; /* for the page's own styles */
    const char *site;               /* the server whose free board opens the examples */
} ReportLook;

void report_html(const Study *study, const ReportLook *look, Buffer *out);

#endif
