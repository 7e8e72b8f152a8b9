#include "server/site/calls/block_stream.h"

#include <stdlib.h>

#include "common/memory.h"
#include "server/base/gzip.h"

struct BlockStream {
    Blocks blocks;
    size_t sent; /* of the call's `out` */
    bool is_reading, is_closed, is_packed;
    Gzip gzip;
};

static void read_block(Call *call, Reading *reading) {
    struct BlockStream *stream = call->block_stream;
    stream->blocks.read(call, reading);
    bool is_last =
        stream->blocks.is_all_read(call) && !call->problem.code && !store_failed(reading->store);
    if (stream->is_packed && (call->out.size || is_last))
        gzip_in_place(&stream->gzip, &call->out, is_last);
}

static void end_block(Call *call) {
    HttpLoop *loop = call->loop;
    call->block_stream->is_reading = false;
    if (call->block_stream->is_closed)
        call_free(call);
    else
        http_stream_wake(call->exchange);
    http_loop_release(loop);
}

static ssize_t pull(void *context, char *into, size_t room) {
    Call *call = context;
    struct BlockStream *stream = call->block_stream;
    if (stream->is_reading)
        return HTTP_STREAM_WAIT;
    if (call->out.size)
        return (ssize_t)answer_drain(call, &stream->sent, into, room);
    if (call->problem.code)
        return HTTP_STREAM_FAIL;
    if (stream->blocks.is_all_read(call))
        return HTTP_STREAM_END;
    stream->is_reading = true;
    http_loop_hold(call->loop);
    call_read(call, read_block, end_block);
    return HTTP_STREAM_WAIT;
}

static void closed(void *context) {
    Call *call = context;
    call->block_stream->is_closed = true;
    if (!call->block_stream->is_reading)
        call_free(call);
}

void answer_in_blocks(Call *call, Headers *headers, const Blocks *blocks) {
    struct BlockStream *stream = call->block_stream = memory_new(sizeof *stream);
    stream->blocks = *blocks;
    stream->is_packed = blocks->may_be_packed && answer_offers_gzip(call, headers);
    if (stream->is_packed)
        gzip_in_place(&stream->gzip, &call->out, blocks->is_all_read(call));
    call->on_problem = end_block;
    answer_stream(
        call, headers,
        &(HttpStream){pull, closed, call, blocks->block_size, .bulky = true, .size = blocks->size});
}
