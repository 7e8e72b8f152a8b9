#include "db/migrations.h"

#include <stdlib.h>
#include <sys/param.h>

#include "db/driver.h"
#include "db/embedded.h"
#include "db/schema.h"
#include "db/sql.h"
#include "db/vocabulary.h"

/* 0 for a file in another folder. */
static int number_of(const EmbeddedFile *file, const char *folder) {
    size_t skipped = strncmp(file->name, folder, strlen(folder)) == 0 ? strlen(folder) : 0;
    return (int)strtol(file->name + skipped, NULL, 10);
}

int migrations_latest(void) {
    int latest = 0;
    for (const EmbeddedFile *file = MIGRATIONS; file->name; file++)
        latest = MAX(latest, number_of(file, ""));
    return latest;
}

bool migrations_check(Store *store, int format) {
    int latest = migrations_latest();
    if (format < 0)
        store_fail(store, "its format number, %d, is damaged", format);
    else if (format > latest)
        store_fail(store,
                   "a newer version of Morpion wrote it (format %d, and this one knows up to %d); "
                   "upgrade Morpion",
                   format, latest);
    else if (format < latest && store->role != STORE_WRITER)
        store_fail(store, "it has the older format %d; serve it once to upgrade it", format);
    return format < VOCABULARY_FIRST_FORMAT || vocabulary_check(store) || format < latest;
}

void migrations_run_sql(Store *store, int format) {
    const char *folder = store_is_shared(store) ? "postgresql/" : "sqlite/";
    for (int number = format + 1; number <= migrations_latest(); number++)
        for (const EmbeddedFile *file = MIGRATIONS; file->name; file++)
            if (number_of(file, folder) == number)
                sql_script(store, file->bytes);
    vocabulary_declare(store);
}

void migrations_run_steps(Store *store, int format) {
    for (int number = format + 1; number <= migrations_latest(); number++)
        for (const Schema *const *part = schema_parts(); *part; part++)
            for (const MigrationStep *step = (*part)->steps; step && step->run; step++)
                if (step->migration == number && !store->failed)
                    step->run(store);
}
