#include "engine/part.h"

#include "engine/reproducer.h"

#include <stdlib.h>

clv_status clv_choose_part(struct clv_engine *engine, struct clv_case_id id, struct clv_part part)
{
    struct clv_settings *settings = &engine->settings;
    struct clv_case *subject;
    size_t count = 0;

    engine->part = part;
    if (!part.edge_count)
        return CLV_OK;
    engine->edges = calloc(CLV_MOST_PART_EDGES, sizeof *engine->edges);
    CLV_TRY(engine->edges ? clv_case_create(&subject, id, settings) : clv_out_of_memory());
    if (subject->variant_count && subject->kind->list_edges)
        count = subject->kind->list_edges(subject, engine->edges, CLV_MOST_PART_EDGES);
    clv_case_destroy(subject);
    if (part.first_edge < count) {
        settings->inputs = settings->options.inputs = engine->edges + part.first_edge;
        settings->options.input_count = (uint32_t)clv_min(part.edge_count, count - part.first_edge);
    }
    return CLV_OK;
}

void clv_skip_if_part_is_absent(const struct clv_engine *engine, struct clv_case *subject)
{
    if (engine->part.variant <= subject->variant_count &&
        (!engine->part.edge_count || engine->settings.inputs))
        return;
    clv_case_skip(subject, CLV_SKIPPED_BY_OPTIONS, "it has no such part");
    subject->variant_count = 0;
}

bool clv_is_variant_built(const struct clv_engine *engine, size_t place)
{
    return !engine->part.reproduced_verdict &&
           (!engine->part.variant || engine->part.variant == place + 1);
}

clv_status clv_reproduce_part(const struct clv_engine *engine, struct clv_case *subject)
{
    static const clv_attachment *const none[] = { NULL };
    struct clv_result *result = subject->result;
    struct clv_text call = { 0 }, text = { 0 };
    const struct clv_variant *variant;
    struct clv_kept_mismatch *kept;
    clv_status status;

    if (!engine->part.reproduced_verdict || !subject->variant_count ||
        !subject->kind->make_reproducer)
        return CLV_OK;
    variant = &subject->variants[engine->part.variant - 1];
    kept = clv_arena_allocate(&result->arena, 1, sizeof *kept);
    if (!kept)
        return clv_out_of_memory();
    subject->kind->write_call(subject, variant, &call);
    kept->mismatch = (clv_mismatch){ .size = sizeof kept->mismatch,
                                     .width = variant->width,
                                     .rule = clv_verdict_name(engine->part.reproduced_verdict),
                                     .variant = variant->name,
                                     .call = clv_result_take_text(result, &call),
                                     .detail = "",
                                     .attachments = none };
    if (!kept->mismatch.call)
        return clv_out_of_memory();
    if (subject->kind->aim_at)
        subject->kind->aim_at(subject, variant, &kept->mismatch);
    status = clv_write_reproducer(&text, subject, &kept->mismatch);
    text.failed |= status != CLV_OK;
    kept->reproducer = clv_result_take_text(result, &text);
    result->kept = kept;
    result->kept_count = 1;
    return status;
}
