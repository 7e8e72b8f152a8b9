/* What `morpion verify` cannot ask in SQL: that each file has its digest, and each log unpacks. */
#ifndef MORPION_SERVER_FEATURES_SUBMISSIONS_AUDIT_H
#define MORPION_SERVER_FEATURES_SUBMISSIONS_AUDIT_H

#include "server/site/audit/audit.h"

void submissions_audit(Audit *audit);

#endif
