#include "engine/offline/whole_case.h"

#include <stdlib.h>

/* Gives each piece the placement of its like among `all`. False if one has none. */
static bool place_like(const struct clv_piece *pieces, size_t count, const struct clv_piece *all,
                       const uint64_t *hashes, size_t all_count, struct clv_text *scratch)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t hash = clv_hash_kernel(&pieces[i], scratch);
        size_t like = 0;

        while (like < all_count && hashes[like] != hash)
            like++;
        if (like == all_count)
            return false;
        pieces[i].variant->placement = all[like].variant->placement;
    }
    return true;
}

static clv_status write_from(struct clv_case *whole, struct clv_text *source,
                             const struct clv_piece *pieces, size_t count)
{
    size_t all_count = 0;
    struct clv_piece *all = calloc(whole->variant_count + 1, sizeof *all);
    uint64_t *hashes = calloc(whole->variant_count + 1, sizeof *hashes);
    struct clv_text scratch = { 0 };
    clv_status status = all && hashes ? CLV_OK : clv_out_of_memory();

    for (size_t i = 0; status == CLV_OK && i < whole->variant_count; i++) {
        if (whole->variants[i].program_number != pieces[0].variant->program_number)
            continue;
        all[all_count] = (struct clv_piece){ whole, &whole->variants[i] };
        hashes[all_count] = clv_hash_kernel(&all[all_count], &scratch);
        all_count++;
    }
    if (status == CLV_OK && all_count)
        status = clv_write_program(source, all, all_count, false);
    if (status == CLV_OK && !place_like(pieces, count, all, hashes, all_count, &scratch)) {
        clv_text_clear(source);
        status = clv_write_program(source, pieces, count, false);
    }
    if (status == CLV_OK)
        status = clv_text_status(&scratch);
    clv_text_free(&scratch);
    free(hashes);
    free(all);
    return status;
}

clv_status clv_write_whole_case(struct clv_text *source, const struct clv_piece *pieces,
                                size_t count)
{
    const struct clv_case *subject = pieces[0].subject;
    struct clv_settings settings = *subject->settings;
    struct clv_case *whole;
    clv_status status;

    settings.inputs = settings.options.inputs = NULL;
    settings.options.input_count = 0;
    settings.options.widths = CLV_ALL_WIDTHS;
    CLV_TRY(clv_case_create(&whole, subject->id, &settings));
    if (subject->own_widths)
        whole->kind->call_implementation(whole, subject->own_widths);
    status = write_from(whole, source, pieces, count);
    clv_case_destroy(whole);
    return status;
}
