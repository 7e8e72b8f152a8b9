#include "server/http/pacing.h"

enum { STREAMS_PER_TURN = 4, BLOCKS_PER_STREAM = 8 };

bool pacing_admits(Connection *connection) {
    HttpExchange *exchange = &connection->exchange;
    if (exchange->blocks_allowed > 0) {
        exchange->blocks_allowed--;
        return true;
    }
    if (!exchange->awaits_turn)
        TAILQ_INSERT_TAIL(&connection->loop->bulky, connection, bulky_link);
    exchange->awaits_turn = true;
    connection_suspend(connection);
    return false;
}

void pacing_forget(Connection *connection) {
    if (connection->exchange.awaits_turn)
        TAILQ_REMOVE(&connection->loop->bulky, connection, bulky_link);
    connection->exchange.awaits_turn = false;
}

void pacing_give_turns(HttpLoop *loop) {
    for (int i = 0; i < STREAMS_PER_TURN && !TAILQ_EMPTY(&loop->bulky); i++) {
        Connection *connection = TAILQ_FIRST(&loop->bulky);
        pacing_forget(connection);
        connection->exchange.blocks_allowed = BLOCKS_PER_STREAM;
        connection_resume(connection);
    }
}
