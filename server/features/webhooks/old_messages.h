/* The step of a migration, for the messages that waited before they had a subject and a date. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_OLD_MESSAGES_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_OLD_MESSAGES_H

#include "db/store.h"

/* No former names were kept then, so a name that is nobody's now is taken out. All others are the
 * present ones, as if the message were posted today. */
void old_messages_upgrade(Store *store);

#endif
