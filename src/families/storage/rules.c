#include "families/storage/rules.h"

#include "engine/language.h"
#include "families/storage/kernel.h"

static void judge(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                  const uint64_t *results, struct clv_ruling *ruling)
{
    const struct clv_storage_case *subject = (const struct clv_storage_case *)sweep;
    struct clv_convert truncating = subject->conversion.convert;

    (void)width;
    clv_judge_conversion(&subject->conversion, &subject->conversion.convert, operands[0],
                         results[0], ruling);
    if (!ruling->rule || !subject->may_truncate)
        return;
    truncating.rounding = CLV_RTZ;
    ruling->rule = CLV_RULE_NONE;
    clv_judge_conversion(&subject->conversion, &truncating, operands[0], results[0], ruling);
}

static const struct clv_sweep_rules rules = {
    .write_call = clv_storage_write_call,
    .write_before_call = clv_storage_write_before_call,
    .write_after_call = clv_storage_write_after_call,
    .list_edges = clv_list_conversion_edges,
    .expect = clv_expect_conversion,
    .judge = judge,
};

static void add_shape(struct clv_storage_case *subject, const char *variant, uint32_t width,
                      uint32_t form, bool is_main)
{
    form |= clv_is_store(&subject->written) ? CLV_FORM_OUTPUT_POINTER : CLV_FORM_OPERAND_POINTER;
    clv_case_add_shape(
        &subject->conversion.sweep.base,
        (struct clv_shape){ .variant = variant, .width = width, .is_main = is_main, .form = form });
}

/* The long sweep's buffers are packed, so there an aligned 3-vector goes through private memory. */
static void add_shapes(struct clv_storage_case *subject, uint32_t width)
{
    const clv_storage *written = &subject->written;
    bool is_aligned = clv_is_aligned_access(written);
    bool is_padded = is_aligned && width == 3;
    uint32_t layout = is_padded ? CLV_FORM_PADDED : is_aligned ? 0 : CLV_FORM_SHIFTED;

    if (!is_padded)
        add_shape(subject, "plain", width, 0, true);
    if (layout)
        add_shape(subject, is_padded ? "global" : "unaligned", width, layout, false);
    add_shape(subject, "private", width, CLV_STORAGE_PRIVATE, is_padded);
    add_shape(subject, "local", width, CLV_FORM_LOCAL, false);
    if (!clv_is_store(written) && !written->generic)
        add_shape(subject, "constant", width, CLV_FORM_CONSTANT | layout, false);
}

static void replace_shapes(struct clv_storage_case *subject)
{
    struct clv_case *base = &subject->conversion.sweep.base;

    base->shape_count = 0;
    for (size_t place = clv_is_aligned_access(&subject->written); place < CLV_WIDTH_COUNT; place++)
        add_shapes(subject, clv_width_at(place));
    if (!base->shape_count)
        clv_case_skip(base, CLV_SKIPPED_BY_OPTIONS,
                      "OpenCL C has no scalar vloada_half or vstorea_half");
}

void clv_describe_storage(struct clv_storage_case *subject, clv_storage written)
{
    struct clv_sweep *sweep = &subject->conversion.sweep;
    struct clv_fp_mode half = clv_fp_mode_for_stored_half(sweep->base.settings);
    struct clv_fp_mode data = clv_fp_mode_for(sweep->base.settings, (clv_type)written.type);
    clv_conversion load = { .dest = written.type, .src = CLV_HALF };
    clv_conversion store = { .dest = CLV_HALF, .src = written.type, .rounding = written.rounding };

    subject->written = written;
    if (clv_is_store(&written))
        clv_set_conversion(&subject->conversion, store, data, half);
    else
        clv_set_conversion(&subject->conversion, load, half, data);
    /* The specification calls the default nearest-even; the CTS expects float's own default. */
    subject->may_truncate = clv_is_store(&written) && !written.rounding && data.rounding == CLV_RTZ;
    sweep->rules = &rules;
    sweep->only_stores_half = true;
    clv_sweep_complete(sweep);
    if (clv_flag(sweep->base.settings, CLV_NO_HALF))
        clv_case_skip(&sweep->base, CLV_SKIPPED_BY_OPTIONS, "half was left out");
    replace_shapes(subject);
    if (written.generic)
        clv_require_generic_pointers(&sweep->base);
}
