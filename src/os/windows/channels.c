/* A channel is one end of a named pipe. To cancel a transfer could lose its bytes, so each goes
 * through the channel's own buffer, and stays under way when the caller will not wait. */
#include "os/threads.h"
#include "os/windows/win32.h"

#include <inttypes.h>
#include <string.h>

enum { BUFFER_SIZE = 1 << 16, PIPE_SIZE = 1 << 20 };

struct transfer {
    OVERLAPPED overlapped;
    bool is_under_way, has_failed;
    DWORD done, size; /* of the bytes */
    char bytes[BUFFER_SIZE];
};

struct channel {
    HANDLE handle, peer;
    struct transfer in, out;
};

static struct channel *state_of(clv_channel channel)
{
    return (struct channel *)channel; /* NOLINT(performance-no-int-to-ptr) */
}

clv_channel clv_channel_of(HANDLE handle)
{
    struct channel *state = calloc(1, sizeof *state);
    clv_channel channel = (clv_channel)state;

    if (!state) {
        CloseHandle(handle);
        return CLV_NO_CHANNEL;
    }
    state->handle = handle;
    state->in.overlapped.hEvent = CreateEventW(NULL, TRUE, TRUE, NULL);
    state->out.overlapped.hEvent = CreateEventW(NULL, TRUE, TRUE, NULL);
    if (!state->in.overlapped.hEvent || !state->out.overlapped.hEvent)
        clv_channel_close(&channel);
    return channel; /* NOLINT(clang-analyzer-unix.Malloc): the number holds the pointer */
}

HANDLE clv_channel_handle(clv_channel channel)
{
    return state_of(channel)->handle;
}

void clv_channel_set_peer(clv_channel channel, HANDLE process)
{
    state_of(channel)->peer = process;
}

/* The pipe has room for one client, so if a stranger came first this fails. */
int clv_channel_pair(clv_channel ends[2])
{
    HANDLE server, client;
    char name[64];
    int error;

    ends[0] = ends[1] = CLV_NO_CHANNEL;
    snprintf(name, sizeof name, "\\\\.\\pipe\\clverify-%lu-%016" PRIx64, GetCurrentThreadId(),
             clv_entropy());
    server = CreateNamedPipeA(
        name, PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_SIZE, PIPE_SIZE, 0, NULL);
    if (server == INVALID_HANDLE_VALUE)
        return clv_last_errno();
    client = CreateFileA(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING,
                         FILE_FLAG_OVERLAPPED, NULL);
    error = client == INVALID_HANDLE_VALUE ? clv_last_errno() : 0;
    ends[0] = clv_channel_of(server);
    if (!error)
        ends[1] = clv_channel_of(client);
    return error ? error : ends[0] == CLV_NO_CHANNEL || ends[1] == CLV_NO_CHANNEL ? ENOMEM : 0;
}

void clv_channel_hang_up(clv_channel channel)
{
    DisconnectNamedPipe(clv_channel_handle(channel));
}

static void abandon(const struct channel *state, struct transfer *transfer)
{
    if (transfer->is_under_way) {
        CancelIoEx(state->handle, &transfer->overlapped);
        GetOverlappedResult(state->handle, &transfer->overlapped, &(DWORD){ 0 }, TRUE);
    }
    if (transfer->overlapped.hEvent)
        CloseHandle(transfer->overlapped.hEvent);
}

void clv_channel_close(clv_channel *channel)
{
    struct channel *state = state_of(*channel);

    if (*channel == CLV_NO_CHANNEL)
        return;
    abandon(state, &state->in);
    abandon(state, &state->out);
    CloseHandle(state->handle);
    free(state);
    *channel = CLV_NO_CHANNEL;
}

/* Gives whether it has ended. Its event is set unless it is under way. */
static bool finish(struct channel *state, struct transfer *transfer, bool waits)
{
    bool reads = transfer == &state->in;
    DWORD moved = 0;

    if (!transfer->is_under_way)
        return true;
    if (!GetOverlappedResult(state->handle, &transfer->overlapped, &moved, waits)) {
        if (GetLastError() == ERROR_IO_INCOMPLETE)
            return false;
        /* Windows cancels the read of a thread that ends; it is simply made again. */
        transfer->has_failed = !reads || GetLastError() != ERROR_OPERATION_ABORTED;
    }
    transfer->is_under_way = false;
    transfer->done = 0;
    transfer->size = moved;
    return true;
}

static void note_start(struct transfer *transfer, bool is_done)
{
    transfer->is_under_way = is_done || GetLastError() == ERROR_IO_PENDING;
    transfer->has_failed = !transfer->is_under_way;
    if (transfer->has_failed)
        SetEvent(transfer->overlapped.hEvent);
}

static void start_reading(struct channel *state)
{
    struct transfer *in = &state->in;

    if (!in->is_under_way && !in->has_failed && in->done == in->size)
        note_start(in, ReadFile(state->handle, in->bytes, BUFFER_SIZE, NULL, &in->overlapped));
}

HANDLE clv_channel_event(clv_channel channel, bool wants_to_send)
{
    struct channel *state = state_of(channel);

    if (wants_to_send)
        return state->out.overlapped.hEvent;
    start_reading(state);
    return state->in.overlapped.hEvent;
}

static ptrdiff_t receive(struct channel *state, void *bytes, size_t size, bool waits)
{
    struct transfer *in = &state->in;

    start_reading(state);
    if (!finish(state, in, waits))
        return 0;
    if (in->has_failed)
        return -1;
    size = min(size, in->size - in->done);
    memcpy(bytes, in->bytes + in->done, size);
    in->done += (DWORD)size;
    return (ptrdiff_t)size;
}

static ptrdiff_t transmit(struct channel *state, const void *bytes, size_t size, bool waits)
{
    struct transfer *out = &state->out;

    if (!finish(state, out, waits))
        return 0;
    size = min(size, BUFFER_SIZE);
    if (!out->has_failed)
        note_start(out, WriteFile(state->handle, memcpy(out->bytes, bytes, size), (DWORD)size, NULL,
                                  &out->overlapped));
    finish(state, out, waits);
    return out->has_failed ? -1 : (ptrdiff_t)size;
}

ptrdiff_t clv_channel_send_some(clv_channel channel, const void *bytes, size_t size)
{
    return transmit(state_of(channel), bytes, size, false);
}

ptrdiff_t clv_channel_receive_some(clv_channel channel, void *bytes, size_t size)
{
    return receive(state_of(channel), bytes, size, false);
}

bool clv_channel_send(clv_channel channel, const void *bytes, size_t size)
{
    for (ptrdiff_t sent; size; bytes = (const char *)bytes + sent, size -= (size_t)sent)
        if ((sent = transmit(state_of(channel), bytes, size, true)) < 0)
            return false;
    return true;
}

bool clv_channel_receive(clv_channel channel, void *bytes, size_t size)
{
    for (ptrdiff_t got; size; bytes = (char *)bytes + got, size -= (size_t)got)
        if ((got = receive(state_of(channel), bytes, size, true)) < 0)
            return false;
    return true;
}

bool clv_channel_send_channel(clv_channel channel, clv_channel sent)
{
    HANDLE theirs = NULL; /* which tells the peer of a failure */

    DuplicateHandle(GetCurrentProcess(), clv_channel_handle(sent), state_of(channel)->peer, &theirs,
                    0, FALSE, DUPLICATE_SAME_ACCESS);
    return clv_channel_send(channel, (const void *)&theirs, sizeof theirs) && theirs;
}

bool clv_channel_receive_channel(clv_channel channel, clv_channel *received)
{
    HANDLE handle = NULL;

    clv_channel_receive(channel, (void *)&handle, sizeof handle);
    *received = handle ? clv_channel_of(handle) : CLV_NO_CHANNEL;
    return *received != CLV_NO_CHANNEL;
}
