/* The reproducer makes the same launch, but gives every location the guilty one's operands. */
#include "engine/contention/reproducer.h"

#include "engine/contention/draw.h"
#include "engine/contention/exchange.h"
#include "engine/contention/kernel.h"

#include <inttypes.h>

static const char search_text[] =
    "static word returned[CROWD], succeeded[CROWD];\n"
    "static unsigned made[SHARERS];\n"
    "static long tries_left;\n\n"
    "static word after(word now, unsigned rank)\n{\n"
    "    return succeeded[rank] ? fold(apply(now, rank)) : now;\n}\n\n"
    "/* Whether the calls not yet made can run in some order from `now` to `last`. */\n"
    "static int has_order(word now, word last, unsigned left)\n{\n"
    "    for (int changes = 0; left && changes < 2; changes++) {\n"
    "        for (unsigned s = 0; s < SHARERS; s++) {\n"
    "            unsigned rank = made[s] * SHARERS + s;\n"
    "            int found;\n\n"
    "            if (made[s] == STAY || returned[rank] != now ||\n"
    "                (after(now, rank) != now) != changes || --tries_left < 0)\n"
    "                continue;\n"
    "            made[s]++;\n"
    "            found = has_order(after(now, rank), last, left - 1);\n"
    "            made[s]--;\n"
    "            if (found || !changes)\n"
    "                return found;\n"
    "        }\n    }\n"
    "    return !left && now == last;\n}\n\n"
    "static int is_legal_call(unsigned rank)\n{\n"
    "    int legal = returned[rank] == script[rank][0], due = legal || !COMPARES;\n\n"
    "    if (REPORTS)\n"
    "        return succeeded[rank] == (word)due || (MAY_FAIL && !succeeded[rank]);\n"
    "    for (unsigned other = 0; other < CROWD; other++)\n"
    "        legal |= other % SHARERS != rank % SHARERS && returned[rank] == script[other][0];\n"
    "    return DISCARDS ? returned[rank] == 0 : legal || !READS_BACK;\n}\n\n"
    "static int is_legal(word last)\n{\n"
    "    int legal = last == serial_last;\n\n"
    "    tries_left = 100000;\n"
    "    for (unsigned rank = 0; rank < CROWD; rank++)\n"
    "        if (!is_legal_call(rank))\n"
    "            return 0;\n"
    "    if (!DISCARDS && !READS_BACK)\n"
    "        return has_order(fold(first), last, CROWD);\n"
    "    for (unsigned rank = CROWD - SHARERS; OVERWRITES && rank < CROWD; rank++)\n"
    "        legal |= last == apply(first, rank);\n"
    "    return legal;\n}\n\n";

static const char launch_text[] =
    "static word cells[CELLS + GUARD], operands[2 * CALLS], olds[OUTPUTS + GUARD];\n\n"
    "static unsigned call_at(unsigned cell, unsigned rank)\n{\n"
    "    unsigned step = cell % SPAN / LANES * STAY + rank / SHARERS;\n\n"
    "    return step * ITEMS + cell / SPAN * TEAM + rank % SHARERS * LANES + cell % LANES;\n}\n\n"
    "static void run_once(void)\n{\n"
    "    cl_uint meeting[2] = { 0 }, numbers[] = { STEPS, STAY, LANES, TEAM, PATIENCE };\n"
    "    cl_mem buffers[4];\n\n"
    "    memset(cells, POISON, sizeof cells);\n"
    "    memset(olds, POISON, sizeof olds);\n"
    "    for (unsigned cell = 0; cell < CELLS; cell++) {\n"
    "        cells[cell] = first;\n"
    "        for (unsigned rank = 0; rank < CROWD; rank++)\n"
    "            memcpy(&operands[2 * call_at(cell, rank)], script[rank], sizeof *script);\n"
    "    }\n"
    "    buffers[0] = add_buffer(cells, sizeof cells);\n"
    "    buffers[1] = add_buffer(operands, sizeof operands);\n"
    "    buffers[2] = add_buffer(olds, sizeof olds);\n"
    "    buffers[3] = add_buffer(meeting, sizeof meeting);\n"
    "    for (int i = 0; i < 5; i++)\n"
    "        add_argument(sizeof *numbers, &numbers[i]);\n"
    "    if (TAKES_LOCAL)\n"
    "        add_argument(SPAN * sizeof(word), NULL);\n"
    "    launch(ITEMS, GROUP);\n"
    "    fetch(buffers[0], cells, sizeof cells);\n"
    "    fetch(buffers[1], operands, sizeof operands);\n"
    "    fetch(buffers[2], olds, sizeof olds);\n"
    "    fetch(buffers[3], meeting, sizeof meeting);\n}\n\n";

static const char verdict_text[] =
    "static void show(word last)\n{\n"
    "    printf(\"expected a serial order from 0x%llx, such as one to 0x%llx; got 0x%llx\\n\",\n"
    "           (unsigned long long)first, (unsigned long long)serial_last,\n"
    "           (unsigned long long)last);\n"
    "    for (unsigned rank = 0; !DISCARDS && rank < CROWD; rank++)\n"
    "        printf(\"  sharer %u, x = 0x%llx: returned 0x%llx%s\\n\", rank % SHARERS,\n"
    "               (unsigned long long)script[rank][0], (unsigned long long)returned[rank],\n"
    "               succeeded[rank] ? \"\" : \" and failed\");\n"
    "}\n\n"
    "static int reproduce(void)\n{\n"
    "    word poison;\n\n"
    "    memset(&poison, POISON, sizeof poison);\n"
    "    for (int i = 0; i < LAUNCHES; i++) {\n"
    "        run_once();\n"
    "        for (unsigned at = 0; at < GUARD; at++) {\n"
    "            if (cells[CELLS + at] != poison || olds[OUTPUTS + at] != poison) {\n"
    "                printf(\"expected no write past a buffer's end; got one\\n\");\n"
    "                return 1;\n"
    "            }\n        }\n"
    "        for (unsigned cell = 0; cell < CELLS; cell++) {\n"
    "            for (unsigned rank = 0; rank < CROWD; rank++) {\n"
    "                returned[rank] = fold(olds[call_at(cell, rank)]);\n"
    "                succeeded[rank] = REPORTS ? olds[OUTPUTS - CALLS + call_at(cell, rank)] : 1;\n"
    "            }\n"
    "            if (!is_legal(fold(cells[cell]))) {\n"
    "                show(cells[cell]);\n"
    "                return 1;\n"
    "            }\n        }\n    }\n"
    "    printf(\"expected a serial order at each location, and got one\\n\");\n"
    "    return 0;\n}\n";

void clv_write_numbers(const struct clv_named_number *numbers, size_t count, struct clv_text *text)
{
    clv_text_add(text, "enum {\n");
    for (size_t i = 0; i < count; i++)
        clv_text_add(text, "    %s = %u,\n", numbers[i].name, numbers[i].value);
    clv_text_add(text, "};\n\n");
}

static void write_numbers(const struct clv_heat *heat, struct clv_text *text)
{
    const struct clv_contest *contest = heat->contest;
    const struct clv_arrangement *plan = &heat->plan;
    const struct clv_named_number numbers[] = {
        { "ITEMS", plan->items },
        { "GROUP", plan->group },
        { "TEAM", plan->team },
        { "LANES", plan->lanes },
        { "STEPS", plan->steps },
        { "STAY", plan->stay },
        { "SHARERS", clv_sharers(plan) },
        { "CROWD", clv_crowd(plan) },
        { "SPAN", clv_span(plan) },
        { "CELLS", clv_cell_count(plan) },
        { "CALLS", clv_call_count(plan) },
        { "OUTPUTS", clv_call_count(plan) * clv_outputs_a_call(heat->shape) },
        { "PATIENCE", plan->formation == CLV_PAIR ? CLV_SAFE_PATIENCE : 0 },
        { "LAUNCHES", plan->items > 1 ? CLV_RACING_LAUNCHES : 1 },
        { "GUARD", CLV_EXCHANGE_GUARD / clv_type_size(contest->type) },
        { "POISON", CLV_EXCHANGE_POISON },
        { "TAKES_LOCAL", clv_takes_local_memory(contest, heat->shape) },
        { "DISCARDS", (heat->shape->form & CLV_FORM_DISCARDS) != 0 },
        { "READS_BACK", (heat->shape->form & CLV_FORM_READS_BACK) != 0 },
        { "REPORTS", (heat->shape->form & CLV_FORM_REPORTS) != 0 },
        { "MAY_FAIL", (heat->shape->form & CLV_FORM_MAY_FAIL) != 0 },
        { "COMPARES", clv_heat_operation(heat)->operand_count == 2 },
        { "OVERWRITES", clv_heat_operation(heat)->overwrites },
    };

    clv_write_numbers(numbers, CLV_COUNT_OF(numbers), text);
}

static void write_script(const struct clv_heat *heat, uint32_t cell, struct clv_text *text)
{
    const struct clv_contest *contest = heat->contest;
    const struct clv_type_info *type = clv_type_info(contest->type);
    struct clv_script script;

    clv_draw_script(heat, cell, &script);
    clv_text_add(text,
                 "typedef cl_%s word;\ntypedef cl_%s value;\n\n"
                 "static const word first = 0x%" PRIx64 ", serial_last = 0x%" PRIx64 ";\n\n"
                 "/* x and y for each call on a location, by step and then by work-item. */\n"
                 "static const word script[CROWD][2] = {\n",
                 clv_type_name(clv_integer_type(type->size, false)), type->name, script.first,
                 script.last);
    for (uint32_t rank = 0; rank < clv_crowd(&heat->plan); rank++)
        clv_text_add(text, "    { 0x%" PRIx64 ", 0x%" PRIx64 " },\n", script.operands[rank].x,
                     script.operands[rank].y);
    clv_text_add(text, "};\n\n");
    clv_domain_write_functions(clv_heat_operation(heat)->domain, type, text);
    clv_text_add(text,
                 "static word apply(word old, unsigned rank)\n{\n"
                 "    word x = script[rank][0], y = script[rank][1];\n\n"
                 "    (void)old, (void)x, (void)y;\n    return %s;\n}\n\n",
                 clv_heat_operation(heat)->formula);
}

void clv_contest_write_reproducer(const struct clv_case *subject, const struct clv_shape *shape,
                                  const clv_mismatch *mismatch, struct clv_text *text)
{
    struct clv_heat heat = { .contest = (const struct clv_contest *)subject, .shape = shape };
    uint32_t cell;

    heat.plan = clv_unpack_location(mismatch->index, heat.contest->is_local, &heat.round, &cell);
    if (!heat.plan.items) /* the kernel never ran, since it did not build */
        heat.plan = clv_arrange(CLV_ONE_ITEM, (struct clv_layout_limits){ .calls = 1 });
    write_numbers(&heat, text);
    write_script(&heat, cell, text);
    clv_text_add(text, "%s%s%s", search_text, launch_text, verdict_text);
}
