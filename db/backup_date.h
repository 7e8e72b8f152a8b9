/* The date of the last backup is stored in the site's row. Each backup has its own date there, so a
 * restored site knows it. But only its server writes to a served SQLite file, which therefore has
 * the date in a small file beside it, NAME-last-backup. */
#ifndef MORPION_DB_BACKUP_DATE_H
#define MORPION_DB_BACKUP_DATE_H

#include "db/store.h"

/* For an inspector, outside any transaction. False leaves the cause in store_error. */
bool store_note_backup(Store *store, int64_t began_at);
/* For a writer. It keeps the later of the two dates. */
void store_save_backup_date(Store *store, int64_t began_at);
/* As the site's row has it. */
int64_t store_load_backup_date(Store *store);
/* 0 if there has been none. */
int64_t store_last_backup_at(Store *store);

#endif
