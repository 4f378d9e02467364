/* The kernel and the reproducer of add_index and add_index_bin. */
#include "families/atomic/scatter.h"

#include "engine/contention/contest.h"
#include "engine/contention/layout.h"
#include "engine/contention/meeting.h"

#define QUOTE(text) #text
#define EXPAND_AND_QUOTE(text) QUOTE(text)

enum { ITEMS_A_BIN = 32, MEETINGS = 64 };

struct clv_binning clv_plan_bins(const struct clv_scatter *scatter, uint32_t items, uint32_t group)
{
    uint32_t bins = scatter->has_bins ? 2 * (uint32_t)clv_divide_up(items / 2 + 1, ITEMS_A_BIN) : 1;
    uint32_t fullest = scatter->has_bins ? 2 * (uint32_t)clv_divide_up(items, bins) : items;

    return (struct clv_binning){ items, group, bins, fullest + 1 };
}

static void write_preamble(const struct clv_case *subject, struct clv_text *text)
{
    (void)subject, (void)text; /* atomic_add is in the core language */
}

/* Given patience, two groups first meet so often that they must be running at once. */
static void write_head(const struct clv_case *subject, const struct clv_shape *shape, bool fused,
                       struct clv_text *text)
{
    (void)subject, (void)shape;
    clv_text_add(text,
                 "volatile __global int *counts, __global int *slots,\n"
                 "    __global const int *bins, volatile __global int *meeting, int room,\n"
                 "    uint patience%s)\n{\n"
                 "    int id = get_global_id(0);\n"
                 "    const uint stay = 1, items = 2;\n"
                 "    for (uint step = 0; patience && !get_local_id(0) && step < %d; step++)\n",
                 fused ? ", uint selector" : "", MEETINGS);
    clv_write_meeting(text);
}

static void write_call(const struct clv_case *subject, const struct clv_shape *shape,
                       struct clv_text *text)
{
    (void)subject;
    clv_text_add(text, "%s",
                 shape->form & CLV_FORM_TWIN ? "counts[bin]++" : "atomic_add(counts + bin, 1)");
}

/* The twin's store is volatile, or the compiler merges it with the real one, and a race log then
 * cannot show its line. */
static void write_body(const struct clv_case *subject, const struct clv_shape *shape, bool fused,
                       struct clv_text *text)
{
    bool is_twin = shape->form & CLV_FORM_TWIN;
    const char *mark = is_twin ? " " CLV_TWIN_MARK : "";

    (void)fused;
    clv_text_add(text, "        int bin = %s;\n        int slot = ",
                 ((const struct clv_scatter *)subject)->has_bins ? "bins[id]" : "0");
    write_call(subject, shape, text);
    clv_text_add(text,
                 ";%s\n        if (slot >= 0 && slot < room)\n"
                 "            %s[bin * room + slot] = id;%s\n",
                 mark, is_twin ? "((volatile __global int *)slots)" : "slots", mark);
}

static const char reproducer_text[] =
    "static cl_int counts[BINS + 1], slots[BINS * ROOM + 1], bins[ITEMS];\n"
    "static cl_int due[BINS + 1], seen[ITEMS];\n\n"
    "/* The bin past the last has one slot, and shows an overrun. */\n"
    "static int is_wrong(int bin)\n{\n"
    "    if (counts[bin] != due[bin]) {\n"
    "        printf(\"bin %d: expected a count of %d, got %d\\n\", bin, due[bin], counts[bin]);\n"
    "        return 1;\n    }\n"
    "    for (int slot = 0; slot < (bin < BINS ? ROOM : 1); slot++) {\n"
    "        int id = slots[bin * ROOM + slot], is_used = slot < due[bin];\n\n"
    "        if (is_used ? id < 0 || id >= ITEMS || bins[id] != bin || seen[id]++ : id != -1) {\n"
    "            printf(\"bin %d, slot %d: expected %s, got %d\\n\", bin, slot,\n"
    "                   is_used ? \"a new member's id\" : \"-1\", id);\n"
    "            return 1;\n        }\n    }\n"
    "    return 0;\n}\n\n"
    "static int reproduce(void)\n{\n"
    "    for (cl_uint id = 0; id < ITEMS; id++)\n"
    "        due[bins[id] = (cl_int)" EXPAND_AND_QUOTE(CLV_BIN_OF(
        id, BINS, salt)) "]++;\n"
                         "    for (int i = 0; i < 500; i++) {\n"
                         "        cl_int room = ROOM;\n"
                         "        cl_uint meeting[2] = { 0 }, patience = PATIENCE;\n"
                         "        cl_mem buffers[4];\n\n"
                         "        memset(counts, 0, sizeof counts);\n"
                         "        memset(seen, 0, sizeof seen);\n"
                         "        memset(slots, -1, sizeof slots);\n"
                         "        buffers[0] = add_buffer(counts, sizeof counts);\n"
                         "        buffers[1] = add_buffer(slots, sizeof slots);\n"
                         "        buffers[2] = add_buffer(bins, sizeof bins);\n"
                         "        buffers[3] = add_buffer(meeting, sizeof meeting);\n"
                         "        add_argument(sizeof room, &room);\n"
                         "        add_argument(sizeof patience, &patience);\n"
                         "        launch(ITEMS, GROUP);\n"
                         "        fetch(buffers[0], counts, sizeof counts);\n"
                         "        fetch(buffers[1], slots, sizeof slots);\n"
                         "        fetch(buffers[2], bins, sizeof bins);\n"
                         "        fetch(buffers[3], meeting, sizeof meeting);\n"
                         "        for (int bin = 0; bin <= BINS; bin++)\n"
                         "            if (is_wrong(bin))\n"
                         "                return 1;\n    }\n"
                         "    printf(\"expected each id once in its bin, and got that\\n\");\n"
                         "    return 0;\n}\n";

static void write_reproducer(const struct clv_case *subject, const struct clv_shape *shape,
                             const clv_mismatch *mismatch, struct clv_text *text)
{
    uint32_t items = (uint32_t)clv_max(mismatch->index >> CLV_SCATTER_ITEMS_SHIFT, 1);
    uint32_t group = (uint32_t)clv_max((uint32_t)mismatch->index >> CLV_SCATTER_GROUP_SHIFT, 1);
    struct clv_binning plan = clv_plan_bins((const struct clv_scatter *)subject, items, group);

    (void)shape;
    clv_text_add(text,
                 "enum { ITEMS = %u, GROUP = %u, BINS = %u, ROOM = %u, PATIENCE = %u };\n\n"
                 "static const cl_uint salt = %uu;\n%s",
                 plan.items, plan.group, plan.bins, plan.room,
                 items == 2 * group ? CLV_SAFE_PATIENCE : 0, (uint32_t)subject->key,
                 reproducer_text);
}

static const struct clv_case_kind scatter_kind = {
    .write_preamble = write_preamble,
    .write_head = write_head,
    .write_body = write_body,
    .write_call = write_call,
    .write_reproducer = write_reproducer,
    .run = clv_run_scatter,
};

void clv_describe_scatter(struct clv_scatter *scatter, bool has_bins)
{
    scatter->has_bins = has_bins;
    scatter->base.kind = &scatter_kind;
    clv_add_scalar_shape(&scatter->base, "plain", 0);
    clv_add_scalar_shape(&scatter->base, "racy-twin", CLV_FORM_TWIN);
}
