#include "session/references.h"

#include "families/custom/answers.h"

#include <stdlib.h>
#include <string.h>

struct clv_reference_server {
    struct clv_reference_servers *all;
    clv_channel channel;
    clv_thread thread;
};

static void move_array(struct clv_message *message, const void *array, size_t size, bool adds)
{
    if (array && adds)
        clv_text_add_bytes(&message->bytes, array, size);
    else if (array)
        clv_message_take(message, (void *)array, size);
}

static void move_operands(struct clv_message *message, const clv_custom *custom,
                          const clv_reference_block *block, bool adds)
{
    for (size_t k = 0; k < CLV_MAX_OPERANDS; k++)
        move_array(message, block->operands[k],
                   block->count * clv_type_size(custom->operand_types[k]), adds);
}

static void move_answers(struct clv_message *message, const clv_custom *custom,
                         const clv_reference_block *block, bool adds)
{
    move_array(message, block->results, block->count * clv_type_size(custom->output_type), adds);
    move_array(message, block->high, block->count * sizeof *block->high, adds);
    move_array(message, block->low, block->count * sizeof *block->low, adds);
    move_array(message, block->scale, block->count * sizeof *block->scale, adds);
    move_array(message, block->undefined, block->count, adds);
}

void clv_answer_reference(struct clv_reference_servers *servers, struct clv_message *message)
{
    uint64_t place = clv_message_take_number(message), count = clv_message_take_number(message);
    const clv_custom *custom =
        place < servers->id_count ? clv_custom_of(servers->ids[place].family) : NULL;
    uint64_t operands[CLV_MAX_OPERANDS][CLV_CHUNK];
    struct clv_answers answers;
    clv_reference_block block;
    int stop = 1;

    if (custom && count && count <= CLV_CHUNK) {
        block = clv_custom_block(custom, (const void *[]){ operands[0], operands[1], operands[2] },
                                 (size_t)count, &answers);
        move_operands(message, custom, &block, false);
        atomic_fetch_add(&servers->busy, 1);
        stop = custom->reference(custom->user, &block);
        atomic_fetch_add(&servers->answered, 1);
        atomic_fetch_sub(&servers->busy, 1);
    }
    clv_message_start(message, CLV_SAYS_ANSWER);
    clv_message_add_number(message, !stop);
    if (!stop)
        move_answers(message, custom, &block, true);
}

static void *serve(void *argument)
{
    struct clv_reference_server *server = argument;
    struct clv_message message = { 0 };
    bool goes_on = true;

    while (goes_on && clv_message_receive(&message, clv_move_patiently, &server->channel)) {
        clv_answer_reference(server->all, &message);
        goes_on = clv_message_send(&message, clv_move_patiently, &server->channel);
    }
    clv_channel_hang_up(server->channel);
    clv_text_free(&message.bytes);
    return NULL;
}

clv_status clv_reference_servers_start(struct clv_reference_servers *servers, clv_channel worker,
                                       size_t count)
{
    servers->servers = calloc(count + 1, sizeof *servers->servers);
    if (!servers->servers)
        return clv_out_of_memory();
    while (servers->count < count) {
        struct clv_reference_server *server = &servers->servers[servers->count];
        clv_channel ends[2];
        int error = clv_channel_pair(ends);

        *server = (struct clv_reference_server){ .all = servers, .channel = ends[0] };
        if (!error) {
            clv_channel_send_channel(worker,
                                     ends[1]); /* the next wait finds a worker that is gone */
            error = clv_thread_start(&server->thread, serve, server);
        }
        clv_channel_close(&ends[1]);
        if (error) {
            clv_channel_close(&ends[0]);
            return clv_fail(CLV_ENOMEM, "cannot start a thread for custom references: %s",
                            strerror(error));
        }
        servers->count++;
    }
    return CLV_OK;
}

void clv_reference_servers_stop(struct clv_reference_servers *servers, bool is_forked)
{
    for (size_t i = 0; i < servers->count; i++) {
        if (!is_forked) {
            clv_channel_hang_up(servers->servers[i].channel);
            clv_thread_join(servers->servers[i].thread);
        }
        clv_channel_close(&servers->servers[i].channel);
    }
    free(servers->servers);
    servers->servers = NULL;
    servers->count = 0;
}

static _Thread_local bool is_first_thread;

void clv_reference_clients_init(struct clv_reference_clients *clients, clv_channel channel)
{
    *clients = (struct clv_reference_clients){ 0 };
    clv_monitor_init(&clients->monitor);
    CLV_APPEND(clients->clients, clients->count,
               ((struct clv_reference_client){ .channel = channel }));
    is_first_thread = true;
}

bool clv_reference_clients_renew(struct clv_reference_clients *clients, size_t more)
{
    struct clv_reference_client client = { 0 };

    for (; clients->count > 1; clients->count--) {
        clv_channel_close(&clients->clients[clients->count - 1].channel);
        clv_text_free(&clients->clients[clients->count - 1].message.bytes);
    }
    while (clients->count && clients->count <= more)
        if (!clv_channel_receive_channel(clients->clients->channel, &client.channel) ||
            !CLV_APPEND(clients->clients, clients->count, client))
            return false;
    return clients->count;
}

static struct clv_reference_client *take_client(struct clv_reference_clients *clients)
{
    size_t place = 1;

    if (is_first_thread)
        return clients->clients;
    clv_lock(&clients->monitor);
    while (clients->clients[place].is_taken) {
        if (++place < clients->count)
            continue;
        clv_wait(&clients->monitor, 0);
        place = 1;
    }
    clients->clients[place].is_taken = true;
    clv_unlock(&clients->monitor);
    return &clients->clients[place];
}

int clv_ask_harness(void *user, const clv_reference_block *block)
{
    const struct clv_remote_reference *reference = user;
    struct clv_reference_client *client = take_client(reference->clients);
    struct clv_message *message = &client->message;
    bool is_answered;

    clv_message_start(message, CLV_SAYS_REFERENCE);
    clv_message_add_number(message, reference->place);
    clv_message_add_number(message, block->count);
    move_operands(message, &reference->custom, block, true);
    is_answered = clv_message_send(message, clv_move_patiently, &client->channel) &&
                  clv_message_receive(message, clv_move_patiently, &client->channel) &&
                  clv_message_take_number(message);
    if (is_answered)
        move_answers(message, &reference->custom, block, false);
    clv_lock(&reference->clients->monitor);
    client->is_taken = false;
    clv_wake_all(&reference->clients->monitor, 0);
    clv_unlock(&reference->clients->monitor);
    return !is_answered;
}
