/* A copy in a SQLite file, with the tables of tables.sql. */
#ifndef MORPION_SERVER_PROGRAMS_PULL_SQLITE_COPY_H
#define MORPION_SERVER_PROGRAMS_PULL_SQLITE_COPY_H

#include "server/programs/pull/copy.h"

#define SQLITE_FILE_START "SQLite format 3"

extern const CopyKind COPY_IN_SQLITE;

#endif
