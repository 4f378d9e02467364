#include "list.h"

#include "baseline/expectations.h"
#include "plan.h"

/* The baseline and the flakes are read as well, so that a mistake shows without a driver. */
int list_command(int count, char **arguments)
{
    struct expectations expectations = { 0 };
    struct plan plan = { 0 };
    struct request request;
    bool is_planned = request_parse(&request, count, arguments) && plan_create(&plan, &request) &&
                      expectations_load(&expectations, &request, &plan.catalogue);

    for (size_t place = 0; is_planned && place < plan.catalogue.count; place++)
        if (plan.is_here[place] && !plan.skip_line[place])
            puts(catalogue_name(&plan.catalogue, place));
    expectations_free(&expectations);
    plan_free(&plan);
    request_free(&request);
    return is_planned ? EXIT_PASSED : EXIT_TROUBLE;
}
