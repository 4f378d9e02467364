/* Custom references, which stay in the harness while their cases run in a worker. The worker's
 * first thread asks on the main channel, and the calling thread answers. Its other threads each
 * take one of the further channels, and each of those has a thread in the harness. */
#ifndef CLV_SESSION_REFERENCES_H
#define CLV_SESSION_REFERENCES_H

#include "os/threads.h"
#include "session/message.h"

#include <stdatomic.h>

/* In the harness. Zero has no threads. */
struct clv_reference_servers {
    const struct clv_case_id *ids; /* of the worker's run */
    size_t id_count;
    struct clv_reference_server *servers;
    size_t count;
    atomic_uint busy;     /* references in progress */
    atomic_uint answered; /* so far */
};

/* Sends the channels to the worker, which awaits `count` of them. */
clv_status clv_reference_servers_start(struct clv_reference_servers *servers, clv_channel worker,
                                       size_t count);

/* Waits for the references in progress. A forked copy of the harness has no threads to wait for. */
void clv_reference_servers_stop(struct clv_reference_servers *servers, bool is_forked);

/* Makes a CLV_SAYS_REFERENCE into its answer. A switch between processes costs more than a chunk of
 * a fast reference, so one question has many chunks. */
void clv_answer_reference(struct clv_reference_servers *servers, struct clv_message *message);

/* In the worker. */
struct clv_reference_client {
    clv_channel channel;
    struct clv_exchange {
        struct clv_message question, answer; /* each has chunks, which are taken in step */
        uint64_t place;
    } single, ahead;
    bool is_taken;
};

struct clv_reference_clients {
    struct clv_monitor monitor;
    struct clv_reference_client *clients; /* the first is on the main channel */
    size_t count;
};

/* The `user` of a custom case whose `reference` is clv_ask_harness(). */
struct clv_remote_reference {
    struct clv_reference_clients *clients;
    uint64_t place; /* in the run */
    clv_custom custom;
};

/* On the worker's first thread. Each later call closes the further channels, and takes `more`. */
void clv_reference_clients_init(struct clv_reference_clients *clients, clv_channel channel);
bool clv_reference_clients_renew(struct clv_reference_clients *clients, size_t more);
int clv_ask_harness(void *user, const clv_reference_block *block);

#endif
