/* What a request to hand in a program says: its file, and the fields of its query or its form. */
#ifndef MORPION_SERVER_FEATURES_SUBMISSIONS_ROUTES_REQUEST_H
#define MORPION_SERVER_FEATURES_SUBMISSIONS_ROUTES_REQUEST_H

#include "server/features/submissions/store.h"
#include "server/site/calls/call.h"
#include "server/site/calls/upload.h"

/* Both are for a reader's thread, and false sets the problem. The first leaves all the fields in
 * the upload. The second gives the program its filename, protocol, size and digest. */
bool request_read(Call *call, FileAndFields *upload);
bool request_describe(const FileAndFields *upload, ProgramRecord *program, Problem *problem);

#endif
