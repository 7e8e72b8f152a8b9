/* new_site FILE: makes the SQLite database of a site that has never been served. Running the
 * migrations is most of what a short test costs, so the harness copies this file instead. */
#include <stdio.h>

#include "server/features/list.h"
#include "server/site/service/opening.h"

int main(int count, char **words) {
    char error[STORE_ERROR_SIZE] = "name one file";
    site_add_features(FEATURES);
    Store *store = count == 2 ? store_open(words[1], STORE_WRITER, error) : NULL;
    if (!store) {
        fprintf(stderr, "new_site: %s\n", error);
        return 1;
    }
    store_close(store);
    return 0;
}
