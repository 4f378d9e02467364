/* The text of a litmus test's kernels. All but the two sides is in the head and the tail, so a
 * whole batch shares three kernels. plan.h tells what the numbers mean. */
#include "families/litmus/case.h"
#include "families/litmus/plan.h"

static const char *space_of(const struct clv_variant *variant)
{
    return variant->form & CLV_LITMUS_IN_LOCAL ? "__local" : "__global";
}

/* Stress stays within the test's own scope, so that it is no data race. Its length varies from one
 * work-item to the next, which slides the sides past each other. */
static void write_stress(const struct clv_case *subject, const struct clv_variant *variant,
                         struct clv_text *text)
{
    const char *order = clv_order_name(CLV_RELAXED);
    const char *scope = clv_scope_name(subject, clv_litmus_scope(variant->form));

    clv_text_add(text, "    uint noise = ((step * items + id) ^ key) * 0x9e3779b1u >> 12;\n");
    if (variant->form & CLV_LITMUS_ACROSS)
        clv_text_add(text, "    uint target = noise %% 2 * %d;\n", CLV_LITMUS_LINE);
    else
        clv_text_add(text, "    uint target = id - get_local_id(0) + noise %% (2 * run);\n");
    clv_text_add(
        text,
        "    for (uint left = plays ? noise / 256 %% (stress + 1) : 2 * stress; left; left--)\n"
        "        atomic_store_explicit(scratch + target,\n"
        "            atomic_load_explicit(scratch + target, %s, %s) + 1,\n"
        "            %s, %s);\n",
        order, scope, order, scope);
}

void clv_litmus_write_head(const struct clv_case *subject, const struct clv_variant *variant,
                           bool fused, struct clv_text *text)
{
    bool is_across = variant->form & CLV_LITMUS_ACROSS,
         is_local = variant->form & CLV_LITMUS_IN_LOCAL;
    const char *space = space_of(variant);

    clv_text_add(text,
                 "__global uint *cells, __global uint *seen, volatile __global int *arrivals,\n"
                 "    volatile __global atomic_uint *scratch, uint items, uint steps, uint stay, "
                 "uint stride,\n"
                 "    uint shuffle, uint stress, uint key, uint max_spins%s%s)\n{\n",
                 is_local ? ", __local uint *nearby" : "", fused ? ", uint selector" : "");
    clv_text_add(text,
                 "    uint id = get_global_id(0), run = get_local_size(0)%s, span = %s;\n"
                 "    uint side = (id / run + key) %% 2, seat = id / (2 * run) * run + id %% run;\n"
                 "    uint count = span * steps, first = seat / span * count;\n"
                 "    bool plays = id < items;\n"
                 "    __global uint *home = cells + (plays ? 2 * first * stride : 0);\n",
                 is_across ? "" : " / 2", is_across ? "items / 2" : "run");
    if (is_local)
        clv_text_add(text, "    for (uint i = get_local_id(0); i < 2 * count; i += 2 * run)\n"
                           "        nearby[i] = 0;\n"
                           "    barrier(CLK_LOCAL_MEM_FENCE);\n");
    clv_text_add(text, "    for (uint step = 0; step < steps; step++) {\n");
    if (is_across)
        clv_write_spin_barrier(text);
    write_stress(subject, variant, text);
    clv_text_add(
        text,
        "    if (!plays)\n        continue;\n"
        "    uint own = step * span + (side ? seat * 109 + key / 2 : seat) %% span, a = 0, b = 0;\n"
        "    uint x_at = own, y_at = count + own * shuffle %% count;\n"
        "    __global uint *a_out = seen + first + own, *b_out = a_out + items / 2 * steps;\n");
    for (const char *name = "xy"; *name; name++)
        clv_text_add(
            text, "    volatile %s atomic_uint *%c = (volatile %s atomic_uint *)(%s + %c_at%s);\n",
            space, *name, space, is_local ? "nearby" : "home", *name, is_local ? "" : " * stride");
}

void clv_litmus_write_tail(const struct clv_case *subject, const struct clv_variant *variant,
                           struct clv_text *text)
{
    (void)subject;
    clv_text_add(text, "    }\n");
    if (variant->form & CLV_LITMUS_IN_LOCAL)
        clv_text_add(text,
                     "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                     "    for (uint i = get_local_id(0); plays && i < 2 * count; i += 2 * run)\n"
                     "        home[i * stride] = nearby[i];\n");
}

struct side_writer {
    const struct clv_litmus_case *subject;
    const struct clv_variant *variant;
    const struct clv_litmus_ordering *ordering;
    const char *scope;
    struct clv_text *text;
};

static enum clv_order access_order(const struct clv_litmus_ordering *ordering,
                                   const struct clv_litmus_access *access)
{
    if (ordering->has_fences)
        return CLV_RELAXED;
    if (ordering->strength == CLV_ACQ_REL)
        return access->into ? CLV_ACQUIRE : CLV_RELEASE;
    return ordering->strength;
}

/* The weakest of its strength that orders the two accesses. */
static enum clv_order fence_order(const struct clv_litmus_ordering *ordering,
                                  const struct clv_litmus_access side[2])
{
    if (ordering->strength == CLV_ACQ_REL && !side[0].into == !side[1].into)
        return side[0].into ? CLV_ACQUIRE : CLV_RELEASE;
    return ordering->strength;
}

/* A control's message is atomic, since with relaxed flags a plain one would be a data race. */
static void write_access(const struct side_writer *writer, const struct clv_litmus_access *access)
{
    bool is_message = writer->subject->test->has_plain_message && access->location == 'x';
    bool is_plain = is_message && !(writer->variant->form & CLV_FORM_CONTROL);
    const char *order = clv_order_name(access_order(writer->ordering, access));
    struct clv_text *text = writer->text;

    if (access->into)
        clv_text_add(text, "%s%c = ", is_message ? "if (a) " : "", access->into);
    if (is_plain)
        clv_text_add(text, "*(%s uint *)x", space_of(writer->variant));
    if (is_plain && access->into)
        clv_text_add(text, ";");
    else if (is_plain)
        clv_text_add(text, " = %u;", access->value);
    else if (access->into)
        clv_text_add(text, "atomic_load_explicit(%c, %s, %s);", access->location, order,
                     writer->scope);
    else
        clv_text_add(text, "atomic_store_explicit(%c, %u, %s, %s);", access->location,
                     access->value, order, writer->scope);
}

static void write_side(const struct clv_case *subject, const struct clv_variant *variant,
                       size_t which, const char *between, struct clv_text *text)
{
    const struct clv_litmus_case *litmus = clv_litmus_case_of(subject);
    const struct clv_litmus_access *side = litmus->test->sides[which];
    const struct side_writer writer = { litmus, variant, clv_litmus_ordering_of(litmus, variant),
                                        clv_scope_name(subject, clv_litmus_scope(variant->form)),
                                        text };

    write_access(&writer, &side[0]);
    if (!side[1].location)
        return;
    if (writer.ordering->has_fences)
        clv_text_add(text, "%satomic_work_item_fence(CLK_%s_MEM_FENCE, %s, %s);", between,
                     variant->form & CLV_LITMUS_IN_LOCAL ? "LOCAL" : "GLOBAL",
                     clv_order_name(fence_order(writer.ordering, side)), writer.scope);
    clv_text_add(text, "%s", between);
    write_access(&writer, &side[1]);
}

void clv_litmus_write_body(const struct clv_case *subject, const struct clv_variant *variant,
                           bool fused, struct clv_text *text)
{
    static const char next_line[] = "\n            ";

    (void)fused;
    for (size_t which = 0; which < 2; which++) {
        const struct clv_litmus_access *side = clv_litmus_case_of(subject)->test->sides[which];

        clv_text_add(text, "        %s {%s", which ? "} else" : "if (side == 0)", next_line);
        write_side(subject, variant, which, next_line, text);
        for (size_t i = 0; i < 2; i++)
            if (side[i].into)
                clv_text_add(text, "%s*%c_out = %c;", next_line, side[i].into, side[i].into);
        clv_text_add(text, "\n");
    }
    clv_text_add(text, "        }\n");
}

void clv_litmus_write_call(const struct clv_case *subject, const struct clv_variant *variant,
                           struct clv_text *text)
{
    write_side(subject, variant, 0, " ", text);
    clv_text_add(text, " || ");
    write_side(subject, variant, 1, " ", text);
}
