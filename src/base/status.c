#include "base/status.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char last_error[CLV_MESSAGE_SIZE];

const char *clv_last_error(void)
{
    return last_error;
}

void clv_set_error(const char *format, ...)
{
    char message[CLV_MESSAGE_SIZE]; /* an argument may be last_error itself */
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    clv_make_plain(message);
    memcpy(last_error, message, strlen(message) + 1);
}

void clv_failure_save(struct clv_failure *failure, clv_status status)
{
    failure->status = status;
    if (status != CLV_OK)
        memcpy(failure->message, last_error, sizeof failure->message);
}

clv_status clv_failure_raise(const struct clv_failure *failure)
{
    return failure->status == CLV_OK ? CLV_OK : clv_fail(failure->status, "%s", failure->message);
}
