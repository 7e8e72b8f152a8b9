/* For the migration of messages that waited before they had a subject and a date. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_OLD_MESSAGES_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_OLD_MESSAGES_H

#include "db/records.h"
#include "db/store.h"

/* Finds the subject of a body, if it has one. No former names were kept then, so a name that is
 * nobody's now is taken out. All others are the present ones, as if it were posted today. */
void old_message_upgrade(Store *store, char **text, char subject[RECORD_ID_SIZE]);

#endif
