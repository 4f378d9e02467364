#include "run/agenda.h"

#include "results/record.h"

#include <stdlib.h>

/* The first may be bad luck, or the fault of a case that was being built. The second is alone. */
enum { LOSSES_FOR_A_CRASH = 2 };

static json_t *left_out_record(const struct request *request, const char *name, uint32_t line)
{
    char cause[64];

    snprintf(cause, sizeof cause, "it was left out by line %u of --skips", line);
    return lost_case_record(request, name, CLV_SKIP, cause, 0);
}

void agenda_create(struct agenda *agenda, const struct request *request, const struct plan *plan,
                   const struct earlier_run *earlier)
{
    static const struct earlier_case untried;

    *agenda = (struct agenda){
        .names = (const char **)catalogue_table(&plan->catalogue, sizeof *agenda->names),
        .settled = need(json_array()),
    };
    for (size_t place = 0; place < plan->catalogue.count; place++) {
        const struct earlier_case *past = earlier->cases ? &earlier->cases[place] : &untried;
        const char *name = catalogue_name(&plan->catalogue, place);

        if (!plan->is_here[place] || past->is_finished)
            continue;
        if (plan->skip_line[place])
            push(agenda->settled, left_out_record(request, name, plan->skip_line[place]));
        else if (past->losses >= LOSSES_FOR_A_CRASH)
            push(agenda->settled,
                 lost_case_record(request, name, CLV_CRASH,
                                  "the machine or the run went down twice during it", 0));
        else
            agenda->names[agenda->count++] = name;
        if (past->was_in_flight)
            agenda->alone_count = agenda->count;
    }
}

void agenda_free(struct agenda *agenda)
{
    free((void *)agenda->names);
    json_decref(agenda->settled);
}
