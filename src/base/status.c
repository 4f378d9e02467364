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

static _Thread_local struct clv_text notices;

void clv_notice(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    clv_text_add_list(&notices, format, arguments);
    va_end(arguments);
    clv_text_add_char(&notices, '\0');
}

void clv_tell_notices(const clv_hooks *hooks)
{
    struct clv_text taken = notices;
    struct clv_failure kept;

    notices = (struct clv_text){ 0 };
    if (!taken.chars)
        return;
    clv_failure_save(&kept, CLV_EINVAL); /* the hook may make calls of its own */
    for (size_t at = 0; hooks && hooks->log && at < taken.length;
         at += strlen(taken.chars + at) + 1) {
        clv_make_plain(taken.chars + at);
        hooks->log(hooks->user, CLV_LOG_NOTICE, taken.chars + at);
    }
    clv_failure_raise(&kept);
    clv_text_free(&taken);
}
