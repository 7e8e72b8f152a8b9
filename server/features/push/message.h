/* A message's JSON, in each language. */
#ifndef MORPION_SERVER_FEATURES_PUSH_MESSAGE_H
#define MORPION_SERVER_FEATURES_PUSH_MESSAGE_H

#include "server/features/push/news.h"

void push_write_message(Buffer *out, const News *news, PushLanguage language);

#endif
