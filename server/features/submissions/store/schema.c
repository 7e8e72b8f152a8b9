#include "server/features/submissions/store/schema.h"

#include "server/features/submissions/store.h"
#include "server/features/submissions/store/files.h"
#include "server/features/submissions/store/logs.h"

const Schema SUBMISSIONS_SCHEMA = {
    .tables = TABLES(&PROGRAM_FILES, &PROGRAM_PARTS, &PROGRAMS, &LATEST_PROGRAMS, &PROGRAM_LOGS,
                     &PROGRAM_USAGE),
    .constants = CONSTANTS(CONSTANT(PROGRAM_ARRIVING), CONSTANT(PROGRAM_WAITING),
                           CONSTANT(PROGRAM_READY), CONSTANT(PROGRAM_FAILED),
                           CONSTANT(USAGE_ORGANISER_LOGS)),
    .terms = (const Term[]){{"kinds of usage by programs", 0, USAGE_TRIAL_LOGS}, {0}},
};
