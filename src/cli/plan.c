#include "plan.h"

#include "baseline/case_lists.h"
#include "farm/shard.h"
#include "results/record.h"

#include <stdlib.h>

bool plan_create(struct plan *plan, const struct request *request)
{
    const struct catalogue *catalogue = &plan->catalogue;

    *plan = (struct plan){ 0 };
    if (!catalogue_open(&plan->catalogue))
        return false;
    plan->is_selected = catalogue_table(catalogue, sizeof *plan->is_selected);
    plan->skip_line = catalogue_table(catalogue, sizeof *plan->skip_line);
    plan->is_here = catalogue_table(catalogue, sizeof *plan->is_here);
    if ((request->pattern_count || !request->cases) &&
        !succeeded(catalogue_mark(catalogue, request->patterns, request->pattern_count,
                                  plan->is_selected, true)))
        return false;
    if (!read_case_lists(plan->is_selected, catalogue, request, "cases", read_case_list) ||
        !read_case_lists(plan->skip_line, catalogue, request, "skips", read_expression_list))
        return false;
    if (request->shard_count)
        deal_shard(plan, request);
    for (size_t place = 0; place < catalogue->count; place++) {
        plan->is_here[place] |= plan->is_selected[place] && !request->shard_count;
        plan->whole_count += plan->is_selected[place] != 0;
        plan->count += plan->is_here[place];
    }
    return true;
}

void plan_free(struct plan *plan)
{
    catalogue_close(&plan->catalogue);
    free(plan->is_selected);
    free(plan->skip_line);
    free(plan->is_here);
}

static uint64_t hash_input(uint64_t hash, const clv_input *input)
{
    for (size_t k = 0; k < input->operand_count; k++)
        for (size_t lane = 0; lane < CLV_MAX_LANES; lane++)
            hash = hash_number(hash, input->bits[k][lane]);
    return hash_number(hash, input->width);
}

uint64_t plan_hash(const struct plan *plan, const clv_options *options)
{
    const uint64_t numbers[] = {
        options->level,
        options->samples,
        options->seed,
        options->first_index,
        options->index_count,
        options->widths,
        options->flush,
        options->language,
        options->transfer,
        options->fill,
        options->flags & ~(uint32_t)CLV_STOP_AT_FAILURE,
    };
    uint64_t hash = RESULTS_FORMAT;

    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        hash = hash_number(hash, numbers[i]);
    for (size_t i = 0; i < options->input_count; i++)
        hash = hash_input(hash, &options->inputs[i]);
    hash = hash_text(hash, options->build_options);
    for (size_t i = 0; i < options->waiver_count; i++)
        hash = hash_text(hash, options->waivers[i]);
    for (size_t place = 0; place < plan->catalogue.count; place++) {
        if (plan->is_selected[place])
            hash = hash_text(hash, catalogue_name(&plan->catalogue, place));
        if (plan->is_selected[place] && plan->skip_line[place])
            hash = hash_text(hash, "skipped");
    }
    return hash;
}
