/* A study's results, three ways. It must have a variant. */
#ifndef MORPION_SERVER_LAB_REPORTS_H
#define MORPION_SERVER_LAB_REPORTS_H

#include "db/embedded.h"
#include "server/lab/study.h"

void report_text(const Study *study, Buffer *out);
void report_json(const Study *study, Buffer *out);

/* It takes its styles from the page's files. `site` is the server whose free board opens the
 * examples. */
void report_html(const Study *study, const EmbeddedFile *page_files, const char *site, Buffer *out);

#endif
