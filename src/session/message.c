#include "session/message.h"

#include <string.h>

struct header {
    uint32_t kind;
    uint32_t size; /* with the header */
};

void clv_message_start(struct clv_message *message, enum clv_message_kind kind)
{
    const struct header header = { 0 };

    message->kind = kind;
    message->bytes.failed = false;
    clv_text_clear(&message->bytes);
    CLV_MESSAGE_ADD(message, header);
}

void clv_message_take(struct clv_message *message, void *bytes, size_t size)
{
    if (size > message->bytes.length - message->taken) {
        memset(bytes, 0, size);
        return;
    }
    memcpy(bytes, message->bytes.chars + message->taken, size);
    message->taken += size;
}

void clv_message_add_number(struct clv_message *message, uint64_t number)
{
    CLV_MESSAGE_ADD(message, number);
}

uint64_t clv_message_take_number(struct clv_message *message)
{
    uint64_t number;

    CLV_MESSAGE_TAKE(message, number);
    return number;
}

void clv_message_add_bytes(struct clv_message *message, const struct clv_text *bytes)
{
    clv_message_add_number(message, bytes->length);
    clv_text_add_bytes(&message->bytes, clv_text_string(bytes), bytes->length);
}

void clv_message_take_bytes(struct clv_message *message, struct clv_text *bytes)
{
    uint64_t wanted = clv_message_take_number(message);
    size_t size = (size_t)clv_min(wanted, message->bytes.length - message->taken);

    clv_text_clear(bytes);
    if (size)
        clv_text_add_bytes(bytes, message->bytes.chars + message->taken, size);
    message->taken += size;
}

void clv_message_add_string(struct clv_message *message, const char *string)
{
    clv_message_add_number(message, string != NULL);
    if (string)
        clv_text_add_bytes(&message->bytes, string, strlen(string) + 1);
}

const char *clv_message_take_string(struct clv_message *message)
{
    const char *string;

    if (!clv_message_take_number(message))
        return NULL;
    string = message->bytes.chars + message->taken;
    message->taken = (size_t)clv_min(message->taken + strlen(string) + 1, message->bytes.length);
    return string;
}

void clv_message_add_strings(struct clv_message *message, const char *const *strings, size_t count)
{
    clv_message_add_number(message, count);
    for (size_t i = 0; i < count; i++)
        clv_message_add_string(message, strings[i]);
}

const char **clv_message_take_strings(struct clv_message *message, struct clv_arena *arena,
                                      size_t *count)
{
    size_t most = (size_t)clv_min(clv_message_take_number(message), message->bytes.length);
    const char **strings = (const char **)clv_arena_allocate(arena, most, sizeof *strings);

    for (*count = 0;
         strings && *count < most && (strings[*count] = clv_message_take_string(message));)
        ++*count;
    return strings;
}

void clv_message_add_flags(struct clv_message *message, const struct clv_flags *flags)
{
    struct clv_text value = { 0 };

    CLV_MESSAGE_ADD(message, flags->options);
    CLV_MESSAGE_ADD(message, flags->part);
    for (uint32_t i = 0; i < flags->options.input_count; i++)
        CLV_MESSAGE_ADD(message, flags->options.inputs[i]);
    CLV_EACH_OPTION (option) {
        for (size_t i = 0; clv_option_is_text(option) && clv_option_write(option, flags, i, &value);
             i++) {
            clv_message_add_string(message, option->info.name);
            clv_message_add_string(message, clv_text_string(&value));
            clv_text_clear(&value);
        }
    }
    clv_message_add_string(message, NULL);
    message->bytes.failed |= value.failed;
    clv_text_free(&value);
}

clv_status clv_message_take_flags(struct clv_message *message, struct clv_flags *flags)
{
    uint32_t input_count;
    clv_input input;

    CLV_MESSAGE_TAKE(message, flags->options);
    CLV_MESSAGE_TAKE(message, flags->part);
    input_count = flags->options.input_count;
    clv_flags_forget_pointers(flags);
    while (input_count--) {
        CLV_MESSAGE_TAKE(message, input);
        if (!clv_flags_add_input(flags, &input))
            return clv_out_of_memory();
    }
    for (const char *name; (name = clv_message_take_string(message));)
        CLV_TRY(clv_flags_apply(flags, name, clv_message_take_string(message)));
    return CLV_OK;
}

/* The last two may be NULL. */
#define DEVICE_STRINGS(device)                                                                     \
    {                                                                                              \
        &(device)->info.name, &(device)->info.vendor, &(device)->info.platform,                    \
            &(device)->info.version, &(device)->info.driver_version, &(device)->info.extensions,   \
            &(device)->profile, &(device)->language, &(device)->features, &(device)->info.failure  \
    }

void clv_message_add_device(struct clv_message *message, struct clv_device device)
{
    const char **strings[] = DEVICE_STRINGS(&device);

    CLV_MESSAGE_ADD(message, device);
    for (size_t i = 0; i < CLV_COUNT_OF(strings); i++)
        clv_message_add_string(message, *strings[i]);
}

clv_status clv_message_take_device(struct clv_message *message, struct clv_device *device)
{
    const char **strings[] = DEVICE_STRINGS(device);

    CLV_MESSAGE_TAKE(message, *device);
    device->platform = NULL;
    device->id = NULL;
    for (size_t i = 0; i < CLV_COUNT_OF(strings); i++) {
        const char *string = clv_message_take_string(message);

        *strings[i] = string || i + 2 < CLV_COUNT_OF(strings)
                          ? clv_note_allocation(clv_copy_string(string ? string : ""))
                          : NULL;
    }
    return clv_check_shortage();
}

void clv_message_add_custom(struct clv_message *message, clv_custom custom)
{
    CLV_MESSAGE_ADD(message, custom);
    clv_text_add_bytes(&message->bytes, custom.edges,
                       (size_t)custom.edge_count * clv_custom_operand_count(&custom) *
                           sizeof *custom.edges);
    clv_message_add_string(message, custom.name);
    clv_message_add_string(message, custom.expression);
    clv_message_add_string(message, custom.preamble);
    clv_message_add_string(message, custom.extensions);
}

clv_custom clv_message_take_custom(struct clv_message *message, struct clv_arena *arena)
{
    clv_custom custom;
    uint64_t *edges;
    size_t count;

    CLV_MESSAGE_TAKE(message, custom);
    count = (size_t)custom.edge_count * clv_custom_operand_count(&custom);
    custom.edges = edges = clv_arena_allocate(arena, count, sizeof *edges);
    if (edges)
        clv_message_take(message, edges, count * sizeof *edges);
    custom.name = clv_message_take_string(message);
    custom.expression = clv_message_take_string(message);
    custom.preamble = clv_message_take_string(message);
    custom.extensions = clv_message_take_string(message);
    custom.reference = NULL;
    return custom;
}

bool clv_move_patiently(void *peer, void *bytes, size_t size, bool sends)
{
    const clv_channel *channel = peer;

    return sends ? clv_channel_send(*channel, bytes, size)
                 : clv_channel_receive(*channel, bytes, size);
}

bool clv_message_send(struct clv_message *message, clv_mover *move, void *peer)
{
    const struct header header = { message->kind, (uint32_t)message->bytes.length };

    if (message->bytes.failed || header.size != message->bytes.length)
        return false;
    memcpy(message->bytes.chars, &header, sizeof header);
    return move(peer, message->bytes.chars, header.size, true);
}

bool clv_message_receive(struct clv_message *message, clv_mover *move, void *peer)
{
    struct clv_text *bytes = &message->bytes;
    struct header header;

    if (!move(peer, &header, sizeof header, false))
        return false;
    /* A driver may write anything anywhere in its process. */
    if (header.kind > CLV_SAYS_FAILURE || header.size < sizeof header)
        return false;
    clv_message_start(message, (enum clv_message_kind)header.kind);
    message->taken = sizeof header;
    if (!clv_text_reserve(bytes, header.size))
        return false;
    bytes->chars[bytes->length = header.size] = '\0';
    return move(peer, bytes->chars + sizeof header, header.size - sizeof header, false);
}
