/* Which of an archive's files the program starts from. It is the only source file; or else the one
 * called main; or else the one called bot; or else the only one that looks like a start, by its
 * language's pattern. Of two with such a name, the one in fewer folders counts. */
#ifndef MORPION_SERVER_PROGRAMS_BUILDING_MAIN_FILE_H
#define MORPION_SERVER_PROGRAMS_BUILDING_MAIN_FILE_H

#include "server/programs/building/files.h"
#include "server/programs/building/languages.h"

/* Tests and other people's packages, unless there is no other source: a beginner's whole program
 * may be in a Java package called test. */
void main_file_set_aside(const Languages *languages, Files *files);
/* The language of a source file. It is NULL for data, and for what is set aside. */
const Language *main_file_language(const Languages *languages, const File *file);
bool main_file_looks_like_one(const Language *language, const File *file);

/* There must be a source file. NULL has said why. */
File *main_file_choose(const Languages *languages, Files *files, Buffer *log);

#endif
