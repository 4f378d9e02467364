#include "families/device/device.h"

static const struct {
    const char *name;
    struct clv_case_kind kind;
    bool needs_threads;
} rows[] = {
    { "capabilities",
      { .run = clv_check_capabilities, .make_reproducer = clv_make_claim_reproducer },
      false },
    { "threads",
      { .run = clv_check_threads, .export_programs = clv_export_thread_programs },
      true },
    { "callbacks", { .run = clv_check_callbacks }, false },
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

static const struct clv_rule_info own_rules[] = {
    { "capability", "the device makes a claim that the specification forbids",
      .section = "OpenCL API: Querying Devices" },
    { 0 },
};

const struct clv_family clv_device_family = {
    .rules = own_rules,
    .name = "device",
    .case_size = sizeof(struct clv_case),
    .count = count_cases,
    .name_case = name_case,
    .describe = describe,
};
