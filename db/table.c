#include "db/table.h"

#include "db/list.h"

static void add_group(Columns *found, const Column *group, unsigned unwanted, size_t *game_offset) {
    for (const Column *listed = group->group; listed && listed->name; listed++) {
        Column column = *listed;
        column.offset += group->offset;
        column.use |= group->use;
        if (!column.alias && !(listed->use & COMPUTED))
            column.alias = group->alias;
        if (!column.group && !column.size)
            column.use |= column.value ? WRITE_ONLY : WRITE_ONLY | READ_ONLY;
        if (column.type == COLUMN_GAME)
            *game_offset = column.offset;
        column.game_offset = *game_offset;
        if (column.group)
            add_group(found, &column, unwanted, game_offset);
        else if (!(column.use & unwanted))
            *LIST_ADD(found) = column;
    }
}

Columns table_columns(const Table *table, unsigned unwanted) {
    Columns found = {0};
    add_group(&found, &(Column){.group = table->columns, .alias = table->alias}, unwanted,
              &(size_t){0});
    return found;
}
