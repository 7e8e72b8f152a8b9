/* The tables of programs, files and logs, and what `morpion verify` asks of them in SQL. */
#ifndef MORPION_SERVER_FEATURES_SUBMISSIONS_STORE_SCHEMA_H
#define MORPION_SERVER_FEATURES_SUBMISSIONS_STORE_SCHEMA_H

#include "db/schema.h"

extern const Schema SUBMISSIONS_SCHEMA;

#endif
