/* The reproducer makes the guilty launch again and again, until an outcome is forbidden. */
#include "engine/contention/reproducer.h"
#include "engine/contention/exchange.h"
#include "engine/contention/layout.h"
#include "families/litmus/case.h"
#include "families/litmus/plan.h"

static const char launch_text[] =
    "static cl_uint cells[CELLS + GUARD], seen[2 * INSTANCES + GUARD], scratch[SCRATCH];\n\n"
    "static void run_once(void)\n{\n"
    "    cl_uint numbers[] = { PLAYERS, STEPS, STAY, STRIDE, SHUFFLE, STRESS, key, PATIENCE };\n"
    "    cl_uint meeting[2] = { 0 };\n"
    "    cl_mem buffers[4];\n\n"
    "    memset(cells, POISON, sizeof cells);\n"
    "    memset(cells, 0, CELLS * sizeof *cells);\n"
    "    memset(seen, POISON, sizeof seen);\n"
    "    buffers[0] = add_buffer(cells, sizeof cells);\n"
    "    buffers[1] = add_buffer(seen, sizeof seen);\n"
    "    buffers[2] = add_buffer(meeting, sizeof meeting);\n"
    "    buffers[3] = add_buffer(scratch, sizeof scratch);\n"
    "    for (int i = 0; i < 8; i++)\n"
    "        add_argument(sizeof *numbers, &numbers[i]);\n"
    "    if (IN_LOCAL)\n"
    "        add_argument(2 * TEAM_INSTANCES * sizeof(cl_uint), NULL);\n"
    "    launch(ITEMS, GROUP);\n"
    "    fetch(buffers[0], cells, sizeof cells);\n"
    "    fetch(buffers[1], seen, sizeof seen);\n"
    "    fetch(buffers[2], meeting, sizeof meeting);\n"
    "    fetch(buffers[3], scratch, sizeof scratch);\n}\n\n";

static const char verdict_text[] =
    "static cl_uint observe(char name, unsigned instance)\n{\n"
    "    unsigned own = instance % TEAM_INSTANCES;\n"
    "    unsigned at = name == 'x' ? own : TEAM_INSTANCES + own * SHUFFLE % TEAM_INSTANCES;\n\n"
    "    if (name == 'a' || name == 'b')\n"
    "        return seen[instance + (name == 'b' ? INSTANCES : 0)];\n"
    "    return cells[(2 * (instance - own) + at) * STRIDE];\n}\n\n"
    "static int reproduce(void)\n{\n"
    "    for (int i = 0; i < LAUNCHES; i++) {\n"
    "        run_once();\n"
    "        for (unsigned at = 0; at < GUARD; at++)\n"
    "            if (cells[CELLS + at] != POISON * 0x01010101u ||\n"
    "                seen[2 * INSTANCES + at] != POISON * 0x01010101u)\n"
    "                return puts(\"expected no write past a buffer's end; got one\") >= 0;\n"
    "        for (unsigned n = 0; n < INSTANCES; n++) {\n"
    "            cl_uint u = observe(observed[0], n), v = observe(observed[1], n);\n\n"
    "            if (u < 3 && v < 3 && LEGAL >> (3 * u + v) & 1)\n"
    "                continue;\n"
    "            printf(\"expected %s; got %c=%u %c=%u\\n\", legal, observed[0], u, observed[1], "
    "v);\n"
    "            return 1;\n"
    "        }\n    }\n"
    "    printf(\"expected %s, and got nothing else\\n\", legal);\n"
    "    return 0;\n}\n";

static void write_numbers(const struct clv_litmus_plan *plan, const struct clv_shape *shape,
                          uint32_t legal, struct clv_text *text)
{
    const struct clv_named_number numbers[] = {
        { "ITEMS", plan->items },
        { "GROUP", plan->size.group },
        { "PLAYERS", plan->players },
        { "INSTANCES", plan->size.instances },
        { "TEAM_INSTANCES", plan->team_instances },
        { "STEPS", plan->size.steps },
        { "STAY", plan->stay },
        { "STRIDE", plan->stride },
        { "SHUFFLE", plan->shuffle },
        { "STRESS", plan->stress },
        { "CELLS", plan->words[CLV_LITMUS_CELLS] },
        { "SCRATCH", plan->words[CLV_LITMUS_SCRATCH] },
        { "PATIENCE", plan->size.formation == CLV_LITMUS_PAIR ? CLV_SAFE_PATIENCE : 0 },
        { "LAUNCHES", CLV_RACING_LAUNCHES },
        { "GUARD", CLV_EXCHANGE_GUARD / sizeof(cl_uint) },
        { "POISON", CLV_EXCHANGE_POISON },
        { "IN_LOCAL", (shape->form & CLV_LITMUS_IN_LOCAL) != 0 },
        { "LEGAL", legal },
    };

    clv_write_numbers(numbers, CLV_COUNT_OF(numbers), text);
}

void clv_litmus_write_reproducer(const struct clv_case *subject, const struct clv_shape *shape,
                                 const clv_mismatch *mismatch, struct clv_text *text)
{
    const struct clv_litmus_case *litmus = clv_litmus_case_of(subject);
    uint32_t legal = clv_legal_outcomes(litmus->test, clv_litmus_ordering_of(litmus, shape));
    struct clv_litmus_plan plan = clv_litmus_unpack(mismatch->index, subject->key);
    const char *separator = "";

    if (!mismatch->index) /* the least launch, for a kernel that may never have run */
        plan = clv_litmus_plan(shape->form & CLV_LITMUS_ACROSS
                                   ? (struct clv_litmus_size){ CLV_LITMUS_PAIR, 1, 1, 1 }
                                   : (struct clv_litmus_size){ CLV_LITMUS_IN_GROUPS, 1, 2, 1 },
                               0, subject->key);
    write_numbers(&plan, shape, legal, text);
    clv_text_add(
        text,
        "static const cl_uint key = 0x%x;\nstatic const char observed[] = \"%s\", legal[] = \"",
        plan.key, litmus->test->observed);
    for (uint32_t outcome = 0; outcome < CLV_OTHER_OUTCOME; outcome++) {
        if (legal >> outcome & 1) {
            clv_text_add(text, "%s%s", separator, litmus->test->outcome_names[outcome]);
            separator = " or ";
        }
    }
    clv_text_add(text, "\";\n%s%s", launch_text, verdict_text);
}
