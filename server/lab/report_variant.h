/* The part of the HTML report that is about one variant's pieces, layouts, loops and games. */
#ifndef MORPION_SERVER_LAB_REPORT_VARIANT_H
#define MORPION_SERVER_LAB_REPORT_VARIANT_H

#include "server/lab/reports.h"

void report_variant(const Study *study, const Variant *variant, const ReportLook *look,
                    Buffer *out);

#endif
