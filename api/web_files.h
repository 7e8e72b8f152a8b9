/* The page, the API's description and its reference: the folder api/web, inside the binary. */
#ifndef MORPION_API_WEB_FILES_H
#define MORPION_API_WEB_FILES_H

#include "db/embedded.h"

extern const EmbeddedFile WEB_FILES[];

#endif
