#include "families/device/audit.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A query that fails adds nothing, and any answer, even an empty one, adds something. */
static clv_status checksum_answer(const struct clv_audit *audit, cl_device_info query,
                                  uint64_t *checksum)
{
    void *answer;
    size_t size;
    clv_status status = clv_device_ask(audit->device, audit->cl, query, &answer, &size);

    if (status != CLV_OK)
        return status == CLV_EOPENCL ? CLV_OK : status;
    ++*checksum;
    for (size_t i = 0; i < size; i++)
        *checksum = 257 * *checksum + ((unsigned char *)answer)[i];
    free(answer);
    return CLV_OK;
}

clv_status clv_make_claim_reproducer(const struct clv_case *subject, const struct clv_shape *shape,
                                     const clv_mismatch *mismatch, struct clv_job *job,
                                     struct clv_expected *expected)
{
    struct clv_text *text = &expected->code;

    (void)subject, (void)shape, (void)job;
    clv_text_add(text, "static unsigned long long checksum;\n\n"
                       "static void ask(cl_device_info query)\n{\n"
                       "    static unsigned char answer[1 << 16];\n    size_t size = 0;\n\n"
                       "    checksum += !clGetDeviceInfo(device, query, sizeof answer, answer, "
                       "&size);\n    for (size_t i = 0; i < size; i++)\n"
                       "        checksum = 257 * checksum + answer[i];\n}\n\n"
                       "static int is_wrong(void)\n{\n");
    for (size_t k = 0; k < 2 && mismatch->input[k]; k++)
        clv_text_add(text, "    ask(0x%" PRIx64 ");\n", mismatch->input[k]);
    clv_text_add(text,
                 "    if (checksum != 0x%" PRIx64 "u)\n        return 0;\n"
                 "    printf(\"expected a legal claim, got the same one: %%s\\n\", ",
                 mismatch->got[0]);
    clv_write_c_string(text, mismatch->detail);
    clv_text_add(text, ");\n    return 1;\n}\n");
    return CLV_OK;
}

CLV_PRINTF(5, 0)
static void demand(struct clv_audit *audit, cl_device_info query, cl_device_info other, bool holds,
                   const char *format, va_list arguments)
{
    char detail[CLV_MESSAGE_SIZE];
    clv_mismatch mismatch = { .index = audit->result->input_count++,
                              .input = { query, other },
                              .variant = "",
                              .detail = detail };

    if (holds)
        return;
    vsnprintf(detail, sizeof detail, format, arguments);
    for (size_t k = 0; audit->status == CLV_OK && k < 2 && mismatch.input[k]; k++)
        audit->status = checksum_answer(audit, (cl_device_info)mismatch.input[k], mismatch.got);
    if (audit->status == CLV_OK)
        audit->status = clv_tally_add(&audit->result->tally, CLV_RULE_CAPABILITY, &mismatch);
}

void clv_demand(struct clv_audit *audit, cl_device_info query, bool holds, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    demand(audit, query, 0, holds, format, arguments);
    va_end(arguments);
}

void clv_demand_of_two(struct clv_audit *audit, cl_device_info query, cl_device_info other,
                       bool holds, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    demand(audit, query, other, holds, format, arguments);
    va_end(arguments);
}

void *clv_audit_ask(struct clv_audit *audit, const char *name, cl_device_info query)
{
    void *answer = NULL;
    size_t size;
    clv_status status;

    if (audit->status != CLV_OK)
        return NULL;
    status = clv_device_ask(audit->device, audit->cl, query, &answer, &size);
    if (status == CLV_EOPENCL)
        clv_demand(audit, query, false, "CL_DEVICE_%s has no answer: %s", name, clv_last_error());
    else
        audit->status = status;
    return answer;
}

bool clv_audit_ask_number(struct clv_audit *audit, const char *name, cl_device_info query,
                          size_t size, uint64_t *number)
{
    void *answer = clv_audit_ask(audit, name, query);

    *number = !answer ? 0 : size == sizeof(cl_uint) ? *(cl_uint *)answer : *(cl_ulong *)answer;
    free(answer);
    return answer != NULL;
}
