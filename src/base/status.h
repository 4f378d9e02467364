/* Failing with a status and a message for clv_last_error(). */
#ifndef CLV_BASE_STATUS_H
#define CLV_BASE_STATUS_H

#include "base/common.h"

#include <clverify/hooks.h>

enum { CLV_MESSAGE_SIZE = 1024 };

void clv_set_error(const char *format, ...) CLV_PRINTF(1, 2);

/* A macro, so that compilers and analysers see which status comes back. */
#define clv_fail(status, ...) (clv_set_error(__VA_ARGS__), (status))
#define clv_out_of_memory() clv_fail(CLV_ENOMEM, "the host is out of memory")

#define CLV_TRY(call)                                                                              \
    do {                                                                                           \
        clv_status tried = (call);                                                                 \
        if (tried != CLV_OK)                                                                       \
            return tried;                                                                          \
    } while (0)

/* A failure set aside, to be raised later or on another thread. */
struct clv_failure {
    clv_status status;
    char message[CLV_MESSAGE_SIZE];
};

void clv_failure_save(struct clv_failure *failure, clv_status status);
clv_status clv_failure_raise(const struct clv_failure *failure);

/* Saves `later` unless a failure is saved already, and gives the status of the one that is. */
static inline clv_status clv_first_failure(struct clv_failure *first, clv_status later)
{
    if (first->status == CLV_OK)
        clv_failure_save(first, later);
    return first->status;
}

/* Something that the user should know, though the call goes on. It waits on this thread until the
 * call gives it to the log hook. `hooks` may be NULL. */
void clv_notice(const char *format, ...) CLV_PRINTF(1, 2);
void clv_tell_notices(const clv_hooks *hooks);

#endif
