/* A whole kernel: its features, its range, its memory and its statements. */
#include "families/random/generator/draft.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_DRAFTS = 200,
    MOST_REPAIRS = 12,
    MOST_STEPS = 1 << 22 /* a fifth of a second here, and seconds on a simulator */
};

static const char *const feature_odds[] = {
#define FEATURE(id, name, odds) odds,
#include "families/random/tree/features.def"
};

static uint64_t own_features(clv_random_mode mode)
{
    uint64_t features = 0;

    for (uint32_t i = 0; i < CLV_FEATURE_COUNT; i++)
        features |= (uint64_t)(feature_odds[i][mode - 1] >= 'a') << i;
    return features;
}

bool clv_has_kernels(clv_random_mode mode, const struct clv_kernel_limits *limits)
{
    return mode == CLV_RANDOM_EXPRESSION || own_features(mode) & limits->features;
}

static void draw_features(struct clv_draft *draft, clv_random_mode mode)
{
    do {
        draft->features = 0;
        for (uint32_t i = 0; i < CLV_FEATURE_COUNT; i++) {
            int odds = (unsigned char)feature_odds[i][mode - 1];

            draft->features |=
                (uint64_t)((int)clv_below(draft, 8) < (odds >= 'a' ? odds - 'a' + 1 : odds - '0'))
                << i;
        }
        draft->features &= draft->limits->features;
    } while (!(draft->features & own_features(mode)) &&
             own_features(mode) & draft->limits->features);
    draft->own_features = own_features(mode);
    draft->has_newer_language = draft->limits->newer_language && clv_one_in(draft, 3);
    draft->tree->is_unoptimised = CLV_DREW(draft, UNOPTIMISED);
    draft->tree->requires_group_size = CLV_DREW(draft, GROUP_SIZE);
}

static void draw_range(struct clv_draft *draft)
{
    static const uint32_t sizes[] = { 2, 3, 4, 4, 5, 6, 7, 8, 8, 8, 9, 12, 16, 16, 17, 32, 33, 64 };
    struct clv_tree *tree = draft->tree;
    uint64_t in_group = clv_min(draft->limits->group_items, CLV_MOST_IN_GROUP);
    uint64_t groups;

    tree->dimensions = CLV_DREW(draft, DIMENSIONS) ? 2 + clv_below(draft, 2) : 1;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t size = tree->dimensions == 1 ? CLV_ONE_OF(draft, sizes) : 1 + clv_below(draft, 4);

        tree->group[i] = i < tree->dimensions ? (uint32_t)clv_min(size, in_group) : 1;
        in_group /= tree->group[i];
    }
    groups = clv_max(clv_min(draft->limits->items, CLV_MOST_ITEMS) / clv_group_items(tree), 1);
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t count = 1 + clv_below(draft, tree->dimensions == 1 ? 3 : 2);

        tree->groups[i] = i < tree->dimensions ? (uint32_t)clv_min(count, groups) : 1;
        groups /= tree->groups[i];
    }
}

/* The work-item has an element of the buffer, or a row. */
static void draw_buffer(struct clv_draft *draft, bool is_input)
{
    uint32_t length = CLV_DREW(draft, FOR) && clv_one_in(draft, 3) ? 4 + clv_below(draft, 30) : 1;
    uint32_t space = is_input && CLV_DREW(draft, CONSTANT) && length == 1 && clv_one_in(draft, 2)
                         ? CLV_IN_CONSTANT
                         : CLV_IN_GLOBAL;
    clv_type_ref element = clv_draw_number_type(draft);
    clv_ref id = draft->here.global_id;
    struct clv_object object = { .length = length, .space = space, .offset = id };

    /* A constant buffer may be limited to 1 KiB, and a row of vectors is long to print. */
    if ((space == CLV_IN_CONSTANT || length > 1) && draft->tree->types[element].width > 1)
        element = draft->int_type;
    object.place = clv_make_buffer(draft, is_input ? "in#" : "out#",
                                   clv_array_type(draft, element, length, CLV_PER_ITEM), space,
                                   is_input && space == CLV_IN_GLOBAL ? CLV_IS_CONST : 0);
    if (length > 1)
        object.offset = CLV_FORMULA(draft, "* a b", id,
                                    clv_make_literal(draft->tree, draft->uint_type, length));
    object.flags = is_input ? 0 : CLV_MAY_WRITE | CLV_MAY_POINT;
    clv_add_object(draft, object);
}

static clv_type_ref draw_any_type(struct clv_draft *draft)
{
    return draft->aggregate_count ? draft->aggregates[clv_below(draft, draft->aggregate_count)]
                                  : clv_draw_number_type(draft);
}

static void draw_table(struct clv_draft *draft, uint32_t space)
{
    clv_type_ref type = draw_any_type(draft);
    clv_ref table = clv_make_variable(draft, "table#", type, space, 0);

    clv_add_child(draft->tree, draft->tree->top,
                  clv_make_declaration(draft, table, clv_draw_initialiser(draft, type, 0)));
    clv_add_object(draft, (struct clv_object){ .place = table,
                                               .space = space,
                                               .flags = CLV_IS_UNIFORM | CLV_IS_EVERYWHERE });
}

clv_ref clv_declare_local(struct clv_draft *draft, const char *name, clv_type_ref type)
{
    clv_ref array = clv_one_in(draft, 4) ? clv_make_buffer(draft, name, type, CLV_IN_LOCAL, 0) : 0;

    if (array)
        return array;
    array = clv_make_variable(draft, name, type, CLV_IN_LOCAL, 0);
    clv_add_child(draft->tree, draft->here.block, clv_make_declaration(draft, array, 0));
    return array;
}

/* An object of the work-item's own outside private memory. It is written first, since a variable of
 * the program's keeps its value from one launch to the next. */
static void draw_cells(struct clv_draft *draft, uint32_t space, bool is_at_program_scope)
{
    clv_type_ref element = draw_any_type(draft), type;
    struct clv_object cell = { .length = 1,
                               .space = space,
                               .offset = space == CLV_IN_LOCAL ? draft->here.local_id
                                                               : draft->here.global_id,
                               .flags = CLV_MAY_WRITE | CLV_MAY_POINT | CLV_IS_UNSEEN };
    clv_ref value;

    while (draft->tree->types[element].form == CLV_ARRAY)
        element = draft->tree->types[element].parts[0];
    type = clv_array_type(draft, element, 1,
                          space == CLV_IN_LOCAL ? CLV_PER_GROUP_ITEM : CLV_PER_ITEM);
    cell.place = space == CLV_IN_LOCAL ? clv_declare_local(draft, "cells#", type)
                 : is_at_program_scope ? clv_make_variable(draft, "cells#", type, space, 0)
                                       : clv_make_buffer(draft, "cells#", type, space, 0);
    if (is_at_program_scope)
        clv_add_child(draft->tree, draft->tree->top, clv_make_declaration(draft, cell.place, 0));
    value = clv_draw_initialiser(draft, element, 1);
    if (draft->tree->types[element].form != CLV_NUMBER)
        value = clv_declare(draft, "s#", 0, value);
    clv_add_assignment(draft, clv_make_element(draft, cell.place, cell.offset), 0, value);
    clv_add_object(draft, cell);
    draft->statements_left -= 2;
}

static void draw_memory(struct clv_draft *draft)
{
    for (uint32_t left = 1 + clv_below(draft, 3); left--;)
        draw_buffer(draft, true);
    for (uint32_t left = clv_below(draft, 3); left--;)
        draw_buffer(draft, false);
    if (CLV_DREW(draft, CONSTANT))
        draw_table(draft, CLV_IN_CONSTANT);
    if (CLV_DREW(draft, GLOBALS) && clv_one_in(draft, 2))
        draw_table(draft, CLV_IN_GLOBAL);
    else if (CLV_DREW(draft, GLOBALS))
        draw_cells(draft, CLV_IN_GLOBAL, true);
    if (CLV_DREW(draft, LOCAL) && !CLV_DREW(draft, BARRIERS))
        draw_cells(draft, CLV_IN_LOCAL, false);
    if (CLV_DREW(draft, STRUCTS) && clv_one_in(draft, 5))
        draw_cells(draft, CLV_IN_GLOBAL, false);
    clv_draw_shared_arrays(draft);
}

static void draw_kernel(struct clv_draft *draft, clv_random_mode mode)
{
    struct clv_tree *tree = draft->tree;
    struct clv_position *here = &draft->here;
    clv_ref out;

    draw_features(draft, mode);
    draw_range(draft);
    clv_draw_types(draft);
    draft->count = 2 + clv_below(draft, 4);
    draft->effort = mode == CLV_RANDOM_EXPRESSION ? 3 : 1 + clv_one_in(draft, 3);
    draft->statements_left = (int32_t)(10 + clv_below(draft, 22));
    tree->top = clv_make(draft, CLV_BLOCK, 0, 0, 0, 0);
    tree->kernel = clv_make(draft, CLV_BLOCK, 0, 0, 0, 0);
    *here = (struct clv_position){ .block = tree->kernel, .rounds = 1, .is_together = true };
    here->count = clv_make_variable(draft, "n", draft->uint_type, CLV_IN_PRIVATE, CLV_IS_ARGUMENT);
    tree->variables[tree->variable_count].value = draft->count;
    clv_begin_function(draft);
    out = clv_make_buffer(draft, "out",
                          clv_array_type(draft, tree->nodes[here->sum].type, 1, CLV_PER_ITEM),
                          CLV_IN_GLOBAL, 0);
    here->result = clv_make_element(draft, out, here->global_id);
    draw_memory(draft);
    clv_draw_aggregate(draft);
    clv_draw_declaration(draft);
    clv_draw_declaration(draft);
    clv_draw_statements(draft, UINT32_MAX);
    clv_output_shared_arrays(draft);
    clv_output_objects(draft, 0);
    clv_add_return(draft);
}

/* Sets run->fault if the draft is of no use. */
static clv_status finish_draft(struct clv_draft *draft, struct clv_interpretation *run,
                               clv_random_mode mode)
{
    for (uint32_t repairs = 0; repairs < MOST_REPAIRS; repairs++) {
        clv_remove_dead_declarations(draft->tree);
        CLV_TRY(clv_interpret(draft->tree, run));
        if (!run->is_repairable)
            break;
        clv_repair(draft, run);
    }
    if (run->fault)
        return CLV_OK;
    if (run->usage.features & ~draft->limits->features)
        run->fault = "a feature that is left out";
    else if (!(run->usage.features & own_features(mode)) && mode != CLV_RANDOM_EXPRESSION)
        run->fault = "nothing of its mode";
    else if (2 * (uint64_t)run->local_size > draft->limits->local_memory)
        run->fault = "too much local memory";
    return CLV_OK;
}

clv_status clv_generate(struct clv_tree *tree, struct clv_interpretation *run, clv_random_mode mode,
                        uint64_t key, const struct clv_kernel_limits *limits)
{
    struct clv_draft draft;

    run->most_steps = MOST_STEPS;
    for (uint64_t attempt = 0; attempt < MOST_DRAFTS; attempt++) {
        memset(tree, 0, sizeof *tree);
        draft =
            (struct clv_draft){ .tree = tree, .limits = limits, .key = clv_random(key, attempt) };
        draw_kernel(&draft, mode);
        CLV_TRY(finish_draft(&draft, run, mode));
        if (!run->fault)
            return CLV_OK;
    }
    return clv_fail(CLV_ENOTSUP, "the generator made no legal kernel; its last had %s", run->fault);
}
