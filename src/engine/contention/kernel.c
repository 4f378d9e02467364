/* The loop and the barriers are in the head and the tail, which depend only on the address space
 * and the type's size. So a whole batch shares a few kernels, whose cases are one call each. */
#include "engine/contention/kernel.h"

#include "engine/contention/layout.h"
#include "engine/contention/meeting.h"

static const char *word_of(const struct clv_contest *contest)
{
    return clv_type_info(clv_integer_type(clv_type_info(contest->type)->size, false))->name;
}

static const char *space_of(const struct clv_contest *contest)
{
    return contest->is_local ? "__local" : "__global";
}

bool clv_takes_local_memory(const struct clv_contest *contest, const struct clv_shape *shape)
{
    return contest->is_local && !(shape->form & CLV_FORM_LOCAL_VARIABLE);
}

static void write_copy(const char *to, const char *from, struct clv_text *text)
{
    clv_text_add(text,
                 "    for (uint i = get_local_id(0); i < span; i += team)\n"
                 "        %s[i] = %s[i];\n",
                 to, from);
}

void clv_contest_write_head(const struct clv_case *subject, const struct clv_shape *shape,
                            bool fused, struct clv_text *text)
{
    const struct clv_contest *contest = (const struct clv_contest *)subject;
    const char *word = word_of(contest);

    clv_text_add(text,
                 "__global %s *cells, __global const %s *operands, __global %s *olds,\n"
                 "    volatile __global int *meeting, uint steps, uint stay, uint lanes, "
                 "uint team, uint patience",
                 word, word, word);
    if (clv_takes_local_memory(contest, shape))
        clv_text_add(text, ",\n    __local %s *nearby", word);
    clv_text_add(text, "%s)\n{\n", fused ? ", uint selector" : "");
    if (shape->form & CLV_FORM_LOCAL_VARIABLE)
        clv_text_add(text, "    __local %s nearby[%d];\n", word, CLV_MOST_LOCAL_CELLS);
    clv_text_add(text,
                 "    uint id = get_global_id(0), items = get_global_size(0);\n"
                 "    uint span = steps / stay * lanes, crowd = team / lanes * stay;\n"
                 "    __global %s *home = cells + id / team * span;\n",
                 word);
    if (contest->is_local) {
        write_copy("nearby", "home", text);
        clv_text_add(text, "    barrier(CLK_LOCAL_MEM_FENCE);\n");
    }
    clv_text_add(text,
                 "    for (uint step = 0; step < steps; step++) {\n"
                 "    uint n = step * items + id;\n"
                 "    volatile %s %s *cell = %s + step / stay * lanes + id %% lanes;\n"
                 "    %s first = operands[2 * n], second = operands[2 * n + 1], result = 0;\n",
                 space_of(contest), word, contest->is_local ? "nearby" : "home", word);
    if (!contest->is_local)
        clv_write_meeting(text);
}

void clv_contest_write_body(const struct clv_case *subject, const struct clv_shape *shape,
                            bool fused, struct clv_text *text)
{
    const struct clv_contest *contest = (const struct clv_contest *)subject;
    const char *type = clv_type_name(contest->type), *space = space_of(contest);
    const char *pointee = contest->atomic_type ? contest->atomic_type : "value";

    (void)fused;
    clv_text_add(text, "        typedef %s value;\n", type);
    if (shape->form & CLV_FORM_TWIN) {
        clv_text_add(text,
                     "        %s x = first, y = second, old = *cell; " CLV_TWIN_MARK "\n"
                     "        *cell = %s; " CLV_TWIN_MARK "\n"
                     "        result = old;\n",
                     word_of(contest), contest->rules->operation(contest, shape)->formula);
        return;
    }
    clv_text_add(text,
                 "        volatile %s %s *p = (volatile %s %s *)cell;\n"
                 "        value x = as_%s(first), y = as_%s(second), old;\n",
                 space, pointee, space, pointee, type, type);
    if (shape->form & CLV_FORM_REPORTS)
        clv_text_add(text, "        bool succeeded;\n");
    contest->rules->write_statements(contest, shape, text);
    if (!(shape->form & CLV_FORM_DISCARDS))
        clv_text_add(text, "        result = as_%s(old);\n", word_of(contest));
    if (shape->form & CLV_FORM_REPORTS)
        clv_text_add(text, "        olds[steps * items + n] = succeeded;\n");
}

void clv_contest_write_tail(const struct clv_case *subject, const struct clv_shape *shape,
                            struct clv_text *text)
{
    (void)shape;
    clv_text_add(text, "    olds[n] = result;\n    }\n");
    if (((const struct clv_contest *)subject)->is_local) {
        clv_text_add(text, "    barrier(CLK_LOCAL_MEM_FENCE);\n");
        write_copy("home", "nearby", text);
    }
}
