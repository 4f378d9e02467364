/* The loads and stores of halves: their kernels, their rules and their names. */
#include "families/storage/storage.h"

#include "base/parse.h"
#include "engine/language.h"
#include "families/conversion/conversion.h"
#include "sweep/surroundings.h"

#include <clverify/storage.h>

struct clv_storage_case {
    struct clv_conversion_case conversion;
    clv_storage written;
    bool may_truncate; /* rounding toward zero is legal too */
};

static inline bool clv_is_store(const clv_storage *storage)
{
    return storage->function >= CLV_VSTORE_HALF;
}

static inline bool clv_is_aligned_access(const clv_storage *storage)
{
    return storage->function == CLV_VLOADA_HALF || storage->function == CLV_VSTOREA_HALF;
}

enum { CLV_STORAGE_PRIVATE = CLV_FORM_FAMILY };

/* Local and private halves lie in a `cell` within `room`, and are copied from and to their `home`
 * in the buffer. The copies go by bytes: a kernel may not touch a half without cl_khr_fp16, and no
 * other type may alias one. */

#define FENCE "0xa5"

enum { HALF_BYTES = 2 };

static const clv_storage *storage_of(const struct clv_sweep *sweep)
{
    return &((const struct clv_storage_case *)sweep)->written;
}

static bool is_staged(const struct clv_variant *variant)
{
    return variant->form & (CLV_FORM_LOCAL | CLV_STORAGE_PRIVATE);
}

/* The halves from one offset to the next. */
static uint32_t stride_of(const clv_storage *storage, const struct clv_variant *variant)
{
    return clv_is_aligned_access(storage) && variant->width == 3 ? 4 : variant->width;
}

/* The built-in's name: "vstorea_half4_rte". */
static void write_storage_function(const clv_storage *storage, uint32_t width,
                                   struct clv_text *text)
{
    clv_text_add(text, "v%s%s_half%s", clv_is_store(storage) ? "store" : "load",
                 clv_is_aligned_access(storage) ? "a" : "", clv_width_suffix(width));
    clv_write_conversion_suffixes(&(clv_conversion){ .rounding = storage->rounding }, text);
}

static void storage_write_call(const struct clv_sweep *sweep, const struct clv_variant *variant,
                               struct clv_text *text)
{
    const clv_storage *storage = storage_of(sweep);
    bool stores = clv_is_store(storage);

    write_storage_function(storage, variant->width, text);
    clv_text_add(text, "(%s%s, ", stores ? "x, " : "", is_staged(variant) ? "offset" : "i");
    if (storage->generic)
        clv_text_add(text, "(%shalf *)", stores ? "" : "const ");
    clv_text_add(text, "%s%s)",
                 is_staged(variant) ? "p"
                 : stores           ? "out0"
                                    : "in0",
                 variant->form & CLV_FORM_SHIFTED ? " + 1" : "");
}

static void write_copy(const char *to, const char *from, const struct clv_variant *variant,
                       struct clv_text *text)
{
    clv_text_add(text, "    for (int k = 0; k < %u; k++)\n        %s[k] = %s[k];\n",
                 HALF_BYTES * variant->width, to, from);
}

/* Lists the bytes of the halves on either side of the cell. */
static void write_fence(const char *separator, uint32_t stride, struct clv_text *text)
{
    for (int k = -HALF_BYTES; k < HALF_BYTES; k++)
        clv_text_add(text, "%scell[%d]", k == -HALF_BYTES ? "" : separator,
                     k < 0 ? k : (int)(HALF_BYTES * stride) + k);
}

static void storage_write_before_call(const struct clv_sweep *sweep,
                                      const struct clv_variant *variant, struct clv_text *text)
{
    const clv_storage *storage = storage_of(sweep);
    const char *space = variant->form & CLV_FORM_LOCAL ? "__local" : "__private";
    const char *buffer_space = clv_is_store(storage) ? "__global" : "__global const";
    uint32_t stride = stride_of(storage, variant);

    if (!is_staged(variant))
        return;
    if (variant->form & CLV_STORAGE_PRIVATE) /* a shift, two offsets, the cell and the fence */
        clv_text_add(text, "    uchar room[%u] __attribute__((aligned(32)));\n",
                     HALF_BYTES * (3 * stride + 2));
    /* An offset that varies keeps the cell out of registers, which the long sweep cannot afford. */
    clv_text_add(text, "    size_t offset = %s;\n", variant->is_main ? "1" : "1 + i % 2");
    clv_text_add(text, "    %s half *p = (%s half *)room%s;\n", space, space,
                 clv_is_aligned_access(storage) ? "" : " + 1");
    clv_text_add(text, "    %s uchar *cell = (%s uchar *)(p + %u * offset);\n", space, space,
                 stride);
    clv_text_add(text, "    %s uchar *home = (%s uchar *)(%s + %u * i);\n", buffer_space,
                 buffer_space, clv_is_store(storage) ? "out0" : "in0", variant->width);
    write_copy("cell", "home", variant, text); /* for a store, the poison */
    if (clv_is_store(storage)) {
        clv_text_add(text, "    ");
        write_fence(" = ", stride, text);
        clv_text_add(text, " = " FENCE ";\n");
    }
}

/* A broken fence is passed on to the guard after the output, where the host sees an overrun. */
static void storage_write_after_call(const struct clv_sweep *sweep,
                                     const struct clv_variant *variant, struct clv_text *text)
{
    const clv_storage *storage = storage_of(sweep);

    if (!is_staged(variant) || !clv_is_store(storage))
        return;
    write_copy("home", "cell", variant, text);
    clv_text_add(text, "    if (");
    write_fence(" != " FENCE " || ", stride_of(storage, variant), text);
    clv_text_add(text,
                 " != " FENCE ") /* it wrote beside the cell */\n"
                 "        ((__global ushort *)out0)[%u * count] = 0;\n",
                 variant->width);
}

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
    .write_call = storage_write_call,
    .write_before_call = storage_write_before_call,
    .write_after_call = storage_write_after_call,
    .list_edges = clv_list_conversion_edges,
    .expect = clv_expect_conversion,
    .judge = judge,
};

static void add_variant(struct clv_storage_case *subject, const char *variant, uint32_t width,
                        uint32_t form, bool is_main)
{
    form |= clv_is_store(&subject->written) ? CLV_FORM_OUTPUT_POINTER : CLV_FORM_OPERAND_POINTER;
    clv_case_add_variant(
        &subject->conversion.sweep.base,
        (struct clv_variant){ .name = variant, .width = width, .is_main = is_main, .form = form });
}

/* The long sweep's buffers are packed, so there an aligned 3-vector goes through private memory. */
static void add_variants(struct clv_storage_case *subject, uint32_t width)
{
    const clv_storage *written = &subject->written;
    bool is_aligned = clv_is_aligned_access(written);
    bool is_padded = is_aligned && width == 3;
    uint32_t layout = is_padded ? CLV_FORM_PADDED : is_aligned ? 0 : CLV_FORM_SHIFTED;

    if (!is_padded)
        add_variant(subject, "plain", width, 0, true);
    if (layout)
        add_variant(subject, is_padded ? "global" : "unaligned", width, layout, false);
    add_variant(subject, "private", width, CLV_STORAGE_PRIVATE, is_padded);
    add_variant(subject, "local", width, CLV_FORM_LOCAL, false);
    if (!clv_is_store(written) && !written->generic)
        add_variant(subject, "constant", width, CLV_FORM_CONSTANT | layout, false);
}

static void replace_variants(struct clv_storage_case *subject)
{
    struct clv_case *base = &subject->conversion.sweep.base;

    base->variant_count = 0;
    for (size_t place = clv_is_aligned_access(&subject->written); place < CLV_WIDTH_COUNT; place++)
        add_variants(subject, clv_width_at(place));
    if (!base->variant_count)
        clv_case_skip(base, CLV_SKIPPED_BY_OPTIONS,
                      "OpenCL C has no scalar vloada_half or vstorea_half");
}

static void describe_storage(struct clv_storage_case *subject, clv_storage written)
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
    replace_variants(subject);
    clv_add_used_variants(sweep);
    if (written.generic)
        clv_require_generic_pointers(&sweep->base);
}

/* The names and order of the loads and stores: those with named address spaces, then the generic
 * ones; in each the loads, then the stores by function, rounding and type. */

enum {
    LOADS = 2,
    ROUNDINGS = CLV_RTZ + 1,
    TYPES = 2,
    ROWS_PER_STORE = ROUNDINGS * TYPES,
    NAMED_ROWS = LOADS + 2 * ROWS_PER_STORE
};

static const char exact_loads[] =
    "a load of half is exact and gives float; it has no rounding and no other type";

static size_t count_cases(const struct clv_family *family)
{
    (void)family;
    return 2 * (size_t)NAMED_ROWS;
}

static clv_storage storage_at(size_t row)
{
    uint32_t place = (uint32_t)row % NAMED_ROWS;
    clv_storage storage = { .function = CLV_VLOAD_HALF + place,
                            .type = CLV_FLOAT,
                            .generic = row >= NAMED_ROWS };

    if (place >= LOADS) {
        place -= LOADS;
        storage.function = CLV_VSTORE_HALF + place / ROWS_PER_STORE;
        storage.rounding = place / TYPES % ROUNDINGS;
        storage.type = CLV_FLOAT + place % TYPES;
    }
    return storage;
}

static clv_status check_storage(const clv_storage *storage)
{
    if (storage->function < CLV_VLOAD_HALF || storage->function > CLV_VSTOREA_HALF)
        return clv_fail(CLV_EINVAL,
                        "the storage's function is %u; set it to a clv_storage_function, such as "
                        "CLV_VSTORE_HALF",
                        storage->function);
    if (storage->type != CLV_FLOAT && storage->type != CLV_DOUBLE)
        return clv_fail(CLV_EINVAL, "the storage's type is %u; set it to CLV_FLOAT or CLV_DOUBLE",
                        storage->type);
    if (storage->rounding >= ROUNDINGS)
        return clv_fail(CLV_EINVAL,
                        "the storage's rounding is %u; set it to a clv_rounding, such as CLV_RTE",
                        storage->rounding);
    if (!clv_is_store(storage) && (storage->rounding || storage->type != CLV_FLOAT))
        return clv_fail(CLV_EINVAL, "%s", exact_loads);
    return CLV_OK;
}

clv_status clv_find_storage(const clv_storage *storage, struct clv_case_id *id)
{
    CLV_TRY(check_storage(storage));
    id->family = &clv_storage_family;
    id->row = storage->generic ? NAMED_ROWS : 0;
    if (clv_is_store(storage))
        id->row += LOADS + (storage->function - CLV_VSTORE_HALF) * ROWS_PER_STORE +
                   storage->rounding * TYPES + storage->type - CLV_FLOAT;
    else
        id->row += storage->function - CLV_VLOAD_HALF;
    return CLV_OK;
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    clv_storage storage = storage_at(row);

    (void)family;
    write_storage_function(&storage, 1, name);
    if (clv_is_store(&storage))
        clv_text_add(name, "_%s", clv_type_info(storage.type)->name);
    if (storage.generic)
        clv_text_add(name, "_generic");
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    (void)family;
    describe_storage((struct clv_storage_case *)subject, storage_at(row));
}

static const char *explain_absence(const char *name)
{
    if (clv_glob("vload*_half_rt*", name) || clv_glob("vload*_half_double*", name))
        return exact_loads;
    return NULL;
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    clv_storage storage = storage_at(row);

    (void)family;
    clv_set_sweep_info(info, 45);
    if (!clv_is_store(&storage))
        clv_set_build_costs(info, 300, 400, 1000, 1000);
    info->types = 1U << storage.type;
}

const struct clv_family clv_storage_family = {
    .name = "storage",
    .case_size = sizeof(struct clv_storage_case),
    .count = count_cases,
    .name_case = name_case,
    .describe = describe,
    .get_info = get_info,
    .explain_absence = explain_absence,
};
