/* The printf cases, and their jobs. The first job only shows that the output can be captured. */
#include "families/printf/printf.h"

#include "device/driver.h"
#include "engine/language.h"
#include "engine/reproducer.h"
#include "families/printf/pattern.h"

/* The build embeds pattern.h and capture.inc. */
extern const char clv_printed_source[];

enum { OUT, IN, ITEMS_THAT_MIX = 12 };
enum { RULE_TEXT = CLV_RULE_FAMILY, RULE_RETURN };

/* Each ends with a NULL call. In them, in[k] is the int 65 + k. */
struct line {
    const char *call, *pattern;
};

static const struct line marker[] = { { "printf(\"ready\\n\")", "ready" }, { 0 } };

static const struct line text[] = {
    { "printf(\"no conversion\\n\")", "no conversion" },
    { "printf(\"\\n\")", "" },
    { "printf(\"a\\tb \\\"c\\\" \\\\ 'd' \\x41\\102 {} {0}\\n\")", "a\tb \"c\" \\ 'd' AB {} {0}" },
    { "printf(\"\"), printf(\"in \"), printf(\"t\"), printf(\"wo\" \" parts\\n\")",
      "in two parts" },
    { 0 },
};

static const struct line percent[] = {
    { "printf(\"%%\\n\")", "%" },
    { "printf(\"%d%%\\n\", in[0])", "65%" },
    { "printf(\"%%d %%%d%%%% %%s\\n\", 4)", "%d %4%% %s" },
    { 0 },
};

static const struct line character[] = {
    { "printf(\"[%c]\\n\", in[0])", "[A]" },
    { "printf(\"[%c%c]\\n\", (char)in[1], '%')", "[B%]" },
    { "printf(\"[%4c][%-4c]\\n\", in[2], 'z')", "[   C][z   ]" },
    { "printf(\"[%c]\\n\", in[3] + 512)", "[D]" },
    { "printf(\"%c\", 'x'), printf(\"%c\", '\\n')", "x" },
    { 0 },
};

static const struct line string[] = {
    { "printf(\"%s\\n\", \"alone\")", "alone" },
    { "printf(\"[%s][%s]\\n\", \"\", \"100%d %%\")", "[][100%d %%]" },
    { "printf(\"[%8s][%-8s][%2s]\\n\", \"abc\", \"abc\", \"abc\")", "[     abc][abc     ][abc]" },
    { "printf(\"[%.2s][%.0s][%.s][%.9s]\\n\", \"abc\", \"abc\", \"abc\", \"abc\")",
      "[ab][][][abc]" },
    { "printf(\"[%5.1s][%-5.2s]\\n\", \"abc\", \"abc\")", "[    a][ab   ]" },
    { "printf(\"%s\", \"its own newline\\n\")", "its own newline" },
    { 0 },
};

static const struct line pointer[] = {
    { "printf(\"[%p] %d\\n\", (__global void *)in, in[0])", "[" CLV_TEXT_ANY "] 65" },
    { "printf(\"%d [%p] %d\\n\", in[1], (__private void *)&count, in[2])",
      "66 [" CLV_TEXT_ANY "] 67" },
    { 0 },
};

static const struct line several[] = {
    { "printf(\"%d %u %x %o %c %s %.1f\\n\", -in[0], in[1] + 0u, in[2] + 0u, in[3] + 0u, in[4], "
      "\"s\", in[5] + 0.5f)",
      "-65 66 43 104 E s 70.5" },
    { "printf(\"%hhd%hd%d%hhu\\n\", (char)in[0], (short)in[1], in[2], (uchar)in[3])", "65666768" },
    { "printf(\"%c %v3hld %c %v2hhu %d\\n\", in[0], vload3(0, in), in[1], convert_uchar2(vload2(1, "
      "in)), in[5])",
      "A 65,66,67 B 67,68 70" },
    { "printf(\"%v3hhd|%.1v4hlf|%v2hd|%s\\n\", (char3)(1, 2, 3), convert_float4(vload4(0, in)), "
      "(short2)(4, 5), \"end\")",
      "1,2,3|65.0,66.0,67.0,68.0|4,5|end" },
    { "printf(\"%d %d %d %d %d %d %d %d %d %d %d %d %.0f %.0f\\n\", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, "
      "in[0], in[1], 1.0f, 2.0f)",
      "1 2 3 4 5 6 7 8 9 10 65 66 1 2" },
    { 0 },
};

static const struct line surplus[] = {
    { "printf(\"%d\\n\", in[0], count++, 2.5f)", "65" },
    { "printf(\"none\\n\", count++)", "none" },
    { "printf(\"%d\\n\", count)", "2" },
    { 0 },
};

static const struct line sizes[] = {
    { "printf(\"%zu %zx %5zo\\n\", (size_t)in[0], (size_t)0xfedcba98u, sizeof(int4))",
      "65 fedcba98    20" },
    { "printf(\"%td %ti\\n\", in - (in + (in[9] - in[0])), (ptrdiff_t)in[2])", "-9 67" },
    { 0 },
};

static const struct line returns[] = {
    { "out[0] = printf(\"%d\\n\", 12345)", "12345" },
    { "out[1] = printf(\"text\\n\")", "text" },
    { "out[2] = printf(\"%s\\n\", \"string\")", "string" },
    { "out[3] = printf(\"%v2hld\\n\", vload2(0, in))", "65,66" },
    { 0 },
};

enum { RETURNS = CLV_COUNT_OF(returns) - 1, GIVEN_INTS = ITEMS_THAT_MIX };

static const struct line work_items[] = {
    { "for (; count < i % 3; count++) printf(\"%c%d\\n\", in[i], count)",
      "B0\nC0\nC1\nE0\nF0\nF1\nH0\nI0\nI1\nK0\nL0\nL1" },
    { 0 },
};

static const struct row {
    struct clv_typed_row base;
    const struct line *lines;
    void (*print)(struct clv_printing *printing, uint64_t number);
} rows[] = {
    { { "scalar", CLV_EVERY_TYPE }, .print = clv_print_scalars },
    { { "vector", CLV_EVERY_TYPE }, .print = clv_print_vectors },
    { { "size_t", 0 }, .lines = sizes },
    { { "text", 0 }, .lines = text },
    { { "percent", 0 }, .lines = percent },
    { { "character", 0 }, .lines = character },
    { { "string", 0 }, .lines = string },
    { { "pointer", 0 }, .lines = pointer },
    { { "several", 0 }, .lines = several },
    { { "surplus_arguments", 0 }, .lines = surplus },
    { { "work_items", 0 }, .lines = work_items },
    { { "return_value", 0 }, .lines = returns },
};

static const struct line *lines_of(const struct clv_job_request *request)
{
    return !request->number       ? marker
           : request->number == 1 ? ((const struct row *)request->row)->lines
                                  : NULL;
}

static void compose(const struct clv_job_request *request, struct clv_printing *printing)
{
    const struct row *row = request->row;

    *printing =
        (struct clv_printing){ request,
                               .type = row->print && request->number ? request->type : CLV_INT };
    if (row->print && request->number) {
        row->print(printing, request->number - 1);
        return;
    }
    for (; lines_of(request) && printing->element_count < GIVEN_INTS; printing->element_count++)
        printing->elements[printing->element_count] = 'A' + printing->element_count;
    for (const struct line *line = lines_of(request); line && line->call; line++) {
        clv_text_add(&printing->calls, "%s\n", line->call);
        clv_text_add(&printing->patterns, "%s\n", line->pattern);
    }
}

/* True if memory sufficed. */
static bool discard(struct clv_printing *printing)
{
    bool is_whole = !printing->calls.failed && !printing->patterns.failed;

    clv_text_free(&printing->calls);
    clv_text_free(&printing->patterns);
    return is_whole;
}

static clv_status make_job(struct clv_job_request *request, struct clv_job *job)
{
    struct clv_printing printing;

    compose(request, &printing);
    request->variant = !request->number ? "marker" : printing.is_literal ? "literal" : "plain";
    clv_text_add(&request->parameters, "__global int *out, __global const %s *in",
                 clv_type_name(printing.type));
    clv_text_put(&request->body,
                 lines_of(request) ? "    int i = get_global_id(0), count = 0;\n\n" : "");
    for (const char *call = clv_text_string(&printing.calls); *call; call = clv_line_at(call, 1))
        clv_text_add(&request->body, "    %.*s;\n", (int)clv_line_length(call), call);
    if (printing.calls.length) {
        bool may_mix = lines_of(request) == work_items;

        clv_job_begin(job, NULL,
                      clv_linear_range(may_mix ? ITEMS_THAT_MIX : 1,
                                       may_mix && request->largest_group >= 4 ? 4 : 1));
        job->prints = true;
        clv_job_add_buffer(job, CLV_OUT, CLV_INT, RETURNS);
        clv_job_add_buffer(job, CLV_IN, printing.type, printing.element_count);
    }
    for (size_t i = 0; !job->is_short_of_memory && i < printing.element_count; i++)
        clv_store(clv_job_contents(job, IN), clv_type_size(printing.type), i, printing.elements[i]);
    return discard(&printing) ? CLV_OK : clv_out_of_memory();
}

static void check_line(const struct clv_printing *printing, const struct clv_job *job,
                       size_t number, struct clv_job_check *check)
{
    const char *patterns = clv_text_string(&printing->patterns),
               *call = clv_line_at(clv_text_string(&printing->calls), number);
    bool may_mix = lines_of(printing->request) == work_items;
    char shown[3][CLV_MESSAGE_SIZE / 2], detail[CLV_MESSAGE_SIZE + 64] = "";

    for (size_t run = 0; run < CLV_RUNS && !*detail; run++) {
        const char *printed = clv_text_string(&job->printed[run]);

        if (clv_is_legal_line(patterns, printed, number, may_mix))
            continue;
        if (may_mix)
            snprintf(detail, sizeof detail,
                     "the work-items printed %zu characters, which are not the %zu expected",
                     strlen(printed), strlen(patterns));
        else
            snprintf(detail, sizeof detail, "it printed \"%s\", not \"%s\"",
                     clv_show_line(clv_line_at(printed, number), 0, shown[0], sizeof *shown),
                     clv_show_line(clv_line_at(patterns, number), 1, shown[1], sizeof *shown));
    }
    clv_judge(check, RULE_TEXT, number,
              *call ? clv_show_line(call, 0, shown[2], sizeof *shown) : "after the last call",
              *detail ? detail : NULL);
}

static void check_job(const struct clv_job_request *request, const struct clv_job *job,
                      struct clv_job_check *check)
{
    struct clv_printing printing;
    size_t number = 0;

    if (lines_of(request) == returns) {
        for (size_t i = 0; i < RETURNS; i++)
            clv_expect_from(check,
                            (struct clv_expected_element){ .element = i, .rule = RULE_RETURN },
                            "%s", returns[i].call);
        return;
    }
    if (!request->number && !job->printed[0].length && !job->printed[1].length &&
        ((const struct row *)request->row)->lines != returns)
        clv_case_skip(request->subject, CLV_SKIPPED_BY_DEVICE,
                      "the driver does not print on the standard output");
    if (!request->number)
        return;
    compose(request, &printing);
    while (!printing.patterns.failed && *clv_line_at(clv_text_string(&printing.calls), number))
        check_line(&printing, job, number++, check);
    if (!printing.patterns.failed && lines_of(request) != work_items)
        check_line(&printing, job, number, check);
    if (!discard(&printing))
        clv_check_lacks_memory(check);
}

static void write_check(const struct clv_job_request *request, const struct clv_job *job,
                        struct clv_expected *expected)
{
    struct clv_printing printing;

    (void)job;
    if (lines_of(request) == returns)
        return;
    compose(request, &printing);
    expected->prepares = true;
    clv_text_add(&expected->code,
                 "%s\nstatic int is_wrong(void)\n{\n    return is_printed_wrongly(",
                 clv_printed_source);
    clv_write_c_string(&expected->code, clv_text_string(&printing.patterns));
    clv_text_add(&expected->code, ", %zu, %d);\n}\n", expected->outputs[0].first,
                 lines_of(request) == work_items);
    expected->code.failed |= !discard(&printing);
}

static void require(struct clv_case *subject, const void *own_row, clv_type type)
{
    const struct row *row = own_row;

    (void)type;
    clv_require_language(subject, row->lines == sizes ? 310 : 120);
    if (row->print == clv_print_vectors && subject->settings->options.widths == CLV_WIDTH(1))
        clv_case_skip(subject, CLV_SKIPPED_BY_OPTIONS, "its widths were left out");
    if (!subject->settings->driver->owns_process)
        clv_case_skip(subject, CLV_SKIPPED_BY_OPTIONS,
                      "capturing printf would take over the harness's standard output; use an "
                      "isolated context, or leave out --in-process");
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    clv_type type;

    clv_job_row(family, row, &type);
    clv_set_build_costs(info, 200, type ? 600 : 200, type ? 1800 : 200, type ? 1800 : 200);
    info->types = type ? 1U << type : 0;
    info->built_in = type ? "printf of numbers" : NULL;
}

static const struct clv_rule_info rules[] = {
    { "printed-text", "printf does not print what its format demands",
      .section = "OpenCL C: printf Format String" },
    { "return-value", "printf does not return 0 for success", .section = "OpenCL C: printf" },
    { 0 },
};

const struct clv_job_family clv_printf_family = {
    CLV_JOB_FAMILY("printf", rows),
    .base.rules = rules,
    .base.get_info = get_info,
    .has_types = true,
    .require = require,
    .make_job = make_job,
    .check = check_job,
    .write_check = write_check,
};
