/* What a harness and its worker say to each other. They are the same build of the library, so
 * structs go as they are, and what they point to follows them. */
#ifndef CLV_SESSION_MESSAGE_H
#define CLV_SESSION_MESSAGE_H

#include "device/device.h"
#include "engine/options.h"
#include "families/custom/custom.h"
#include "os/processes.h"

/* The exit status of a worker that ran out of memory, which is not the driver's fault. */
enum { CLV_WORKER_GAVE_UP = 113 };

/* Each with what it holds, then its answer. The first four may be answered by CLV_SAYS_FAILURE. */
enum clv_message_kind {
    /* From the harness. */
    CLV_SAYS_OPEN, /* the release and options; the device and the libraries */
    CLV_SAYS_LIST, /* the same; the devices */
    CLV_SAYS_RUN,  /* options and cases; the count of threads */
    CLV_SAYS_NEXT, /* CLV_WANTS bits and digests; whether the run is over, whether the context is
                      lost, digests and a record */
    CLV_SAYS_CHANNELS, /* a count, and then so many channels for references; none */
    CLV_SAYS_CLOSE,    /* nothing; nothing, and the worker exits */

    /* From the worker, before it answers CLV_SAYS_NEXT. */
    CLV_SAYS_LOG,       /* a level and a message; none */
    CLV_SAYS_BEGIN,     /* a case's name; nothing */
    CLV_SAYS_PROGRESS,  /* whether it awaits an answer, and a clv_progress */
    CLV_SAYS_EDIT,      /* a clv_program_info; its source and options */
    CLV_SAYS_BUILDING,  /* a clv_program_info; nothing */
    CLV_SAYS_BUILT,     /* that, a status and the log; nothing */
    CLV_SAYS_REFERENCE, /* see references.h */

    CLV_SAYS_ANSWER,
    CLV_SAYS_FAILURE /* a struct clv_failure */
};

/* In place of a family's number, before a struct clv_given_kernel. */
enum { CLV_GIVEN_KERNEL = 1000 };

/* The hooks that the harness has. Progress is always told, since a crash must be placed. */
enum {
    CLV_WANTS_LOG = 1,
    CLV_WANTS_PROGRESS = 2,
    CLV_WANTS_EDIT = 4,
    CLV_WANTS_BUILDING = 8,
    CLV_WANTS_BUILT = 16,
    CLV_WANTS_BEGIN = 32
};

/* Zero is an empty one. Past its end, what is taken is zeros. */
struct clv_message {
    struct clv_text bytes; /* a header, then the parts */
    size_t taken;
    enum clv_message_kind kind;
};

void clv_message_start(struct clv_message *message, enum clv_message_kind kind);

#define CLV_MESSAGE_ADD(message, value)                                                            \
    clv_text_add_bytes(&(message)->bytes, &(value), sizeof(value))
#define CLV_MESSAGE_TAKE(message, value) clv_message_take(message, &(value), sizeof(value))

void clv_message_take(struct clv_message *message, void *bytes, size_t size);
void clv_message_add_number(struct clv_message *message, uint64_t number);
uint64_t clv_message_take_number(struct clv_message *message);

/* What is taken replaces the text. */
void clv_message_add_bytes(struct clv_message *message, const struct clv_text *bytes);
void clv_message_take_bytes(struct clv_message *message, struct clv_text *bytes);

/* The string may be NULL. One that is taken lives as long as the message's bytes. */
void clv_message_add_string(struct clv_message *message, const char *string);
const char *clv_message_take_string(struct clv_message *message);

/* The array is the arena's. */
void clv_message_add_strings(struct clv_message *message, const char *const *strings, size_t count);
const char **clv_message_take_strings(struct clv_message *message, struct clv_arena *arena,
                                      size_t *count);

/* Those that are taken start as zero, and own what they point to. */
void clv_message_add_flags(struct clv_message *message, const struct clv_flags *flags);
clv_status clv_message_take_flags(struct clv_message *message, struct clv_flags *flags);
void clv_message_add_device(struct clv_message *message, struct clv_device device);
clv_status clv_message_take_device(struct clv_message *message, struct clv_device *device);

/* What is taken points into the message and the arena, and has no reference. */
void clv_message_add_custom(struct clv_message *message, clv_custom custom);
clv_custom clv_message_take_custom(struct clv_message *message, struct clv_arena *arena);

/* Moves every byte one way, or gives false. */
typedef bool clv_mover(void *peer, void *bytes, size_t size, bool sends);

/* The mover that waits as long as it takes. `peer` points to a clv_channel. */
clv_mover clv_move_patiently;

/* False too if memory is short. */
bool clv_message_send(struct clv_message *message, clv_mover *move, void *peer);
bool clv_message_receive(struct clv_message *message, clv_mover *move, void *peer);

#endif
