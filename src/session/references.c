#include "session/references.h"

#include "families/custom/case.h"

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

/* Answers the question's next chunk. */
static bool answer_chunk(const clv_custom *custom, struct clv_message *question,
                         struct clv_message *answer)
{
    uint64_t count = clv_message_take_number(question), operands[CLV_MAX_OPERANDS][CLV_CHUNK];
    struct clv_answers answers;
    clv_reference_block block;

    if (!count || count > CLV_CHUNK)
        return false;
    block = clv_custom_block(custom, (const void *[]){ operands[0], operands[1], operands[2] },
                             (size_t)count, &answers);
    move_operands(question, custom, &block, false);
    count = custom->reference(custom->user, &block) ? 0 : count;
    clv_message_add_number(answer, count);
    if (count)
        move_answers(answer, custom, &block, true);
    return count;
}

void clv_answer_reference(struct clv_reference_servers *servers, struct clv_message *message)
{
    uint64_t place = clv_message_take_number(message);
    const clv_custom *custom =
        place < servers->id_count ? clv_custom_of(servers->ids[place].family) : NULL;
    const double until =
        clv_seconds() + 0.02; /* so that a slow reference does not delay a cancel */
    struct clv_message answer = { 0 };

    clv_message_start(&answer, CLV_SAYS_ANSWER);
    clv_text_reserve(&answer.bytes, 2 * message->bytes.length);
    atomic_fetch_add(&servers->busy, 1);
    while (custom && answer_chunk(custom, message, &answer) && clv_seconds() < until)
        continue;
    atomic_fetch_add(&servers->answered, 1);
    atomic_fetch_sub(&servers->busy, 1);
    clv_text_free(&message->bytes);
    *message = answer;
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
static _Thread_local size_t
    last_client; /* which has the answers that this thread asked for ahead */

void clv_reference_clients_init(struct clv_reference_clients *clients, clv_channel channel)
{
    *clients = (struct clv_reference_clients){ 0 };
    clv_monitor_init(&clients->monitor);
    CLV_APPEND(clients->clients, clients->count,
               ((struct clv_reference_client){ .channel = channel }));
    is_first_thread = true;
}

static void free_exchange(struct clv_exchange *exchange)
{
    clv_text_free(&exchange->question.bytes);
    clv_text_free(&exchange->answer.bytes);
    *exchange = (struct clv_exchange){ 0 };
}

bool clv_reference_clients_renew(struct clv_reference_clients *clients, size_t more)
{
    struct clv_reference_client client = { 0 };

    for (; clients->count > 1; clients->count--) {
        struct clv_reference_client *last = &clients->clients[clients->count - 1];

        clv_channel_close(&last->channel);
        free_exchange(&last->single);
        free_exchange(&last->ahead);
    }
    if (clients->count)
        free_exchange(&clients->clients->ahead);
    while (clients->count && clients->count <= more)
        if (!clv_channel_receive_channel(clients->clients->channel, &client.channel) ||
            !CLV_APPEND(clients->clients, clients->count, client))
            return false;
    return clients->count;
}

static struct clv_reference_client *take_client(struct clv_reference_clients *clients)
{
    size_t place = last_client && last_client < clients->count ? last_client : 1;

    if (is_first_thread)
        return clients->clients;
    clv_lock(&clients->monitor);
    for (size_t tried = 1; clients->clients[place].is_taken; tried++) {
        if (tried % clients->count == 0)
            clv_wait(&clients->monitor, 0);
        place = place % (clients->count - 1) + 1;
    }
    last_client = place;
    clients->clients[place].is_taken = true;
    clv_unlock(&clients->monitor);
    return &clients->clients[place];
}

static bool ask(struct clv_reference_client *client, struct clv_exchange *exchange,
                const struct clv_remote_reference *reference,
                const struct clv_reference_request *request)
{
    struct clv_message *question = &exchange->question;
    clv_reference_block chunk = request->block;

    clv_message_start(question, CLV_SAYS_REFERENCE);
    clv_message_add_number(question, exchange->place = reference->place);
    question->taken = question->bytes.length;
    for (size_t left = request->following; chunk.count; left -= chunk.count) {
        clv_message_add_number(question, chunk.count);
        move_operands(question, &reference->custom, &chunk, true);
        for (size_t k = 0; k < clv_custom_operand_count(&reference->custom); k++)
            chunk.operands[k] = (const char *)chunk.operands[k] +
                                chunk.count * clv_type_size(reference->custom.operand_types[k]);
        chunk.count = (uint32_t)clv_min(left, CLV_CHUNK);
    }
    return clv_message_send(question, clv_move_patiently, &client->channel) &&
           clv_message_receive(&exchange->answer, clv_move_patiently, &client->channel);
}

/* Whether the next chunk that was asked about is this very one, and has been answered. */
static bool is_next(const struct clv_exchange *exchange,
                    const struct clv_remote_reference *reference, const clv_reference_block *block)
{
    struct clv_message question = exchange->question;
    bool is_same = exchange->answer.taken < exchange->answer.bytes.length &&
                   exchange->place == reference->place &&
                   clv_message_take_number(&question) == block->count;

    for (size_t k = 0; is_same && k < clv_custom_operand_count(&reference->custom); k++) {
        size_t size = block->count * clv_type_size(reference->custom.operand_types[k]);

        is_same = !memcmp(question.bytes.chars + question.taken, block->operands[k], size);
        question.taken += size;
    }
    return is_same;
}

static bool take_answers(struct clv_exchange *exchange, const clv_custom *custom,
                         const clv_reference_block *block)
{
    clv_message_take_number(&exchange->question);
    for (size_t k = 0; k < clv_custom_operand_count(custom); k++)
        exchange->question.taken += block->count * clv_type_size(custom->operand_types[k]);
    if (clv_message_take_number(&exchange->answer) != block->count)
        return false;
    move_answers(&exchange->answer, custom, block, false);
    return true;
}

int clv_ask_harness(void *user, const clv_reference_block *block)
{
    const struct clv_remote_reference *reference = user;
    const struct clv_reference_request *request = (const struct clv_reference_request *)block;
    struct clv_reference_client *client = take_client(reference->clients);
    bool is_known = is_next(&client->ahead, reference, block);
    struct clv_exchange *exchange =
        is_known || request->following ? &client->ahead : &client->single;
    bool is_answered = (is_known || ask(client, exchange, reference, request)) &&
                       take_answers(exchange, &reference->custom, block);

    clv_lock(&reference->clients->monitor);
    client->is_taken = false;
    clv_wake_all(&reference->clients->monitor, 0);
    clv_unlock(&reference->clients->monitor);
    return !is_answered;
}
