#include "families/device/device.h"

static const struct {
    const char *name;
    struct clv_case_kind kind;
    bool needs_threads;
} rows[] = {
    { "capabilities",
      { .run = clv_check_capabilities, .write_reproducer = clv_write_claim_reproducer },
      false },
    { "threads", { .run = clv_check_threads }, true },
};

static size_t count_cases(const struct clv_family *family)
{
    (void)family;
    return CLV_COUNT_OF(rows);
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    (void)family;
    clv_text_add(name, "%s", rows[row].name);
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    (void)family;
    subject->kind = &rows[row].kind;
    if (rows[row].needs_threads && subject->settings->options.driver_threads == 1)
        clv_case_skip(subject, subject->settings->one_thread_cause,
                      "only one thread may call the driver");
}

const struct clv_family clv_device_family = {
    .name = "device",
    .case_size = sizeof(struct clv_case),
    .count = count_cases,
    .name_case = name_case,
    .describe = describe,
};
