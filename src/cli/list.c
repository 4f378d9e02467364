#include "plan.h"

int list_command(int count, char **arguments)
{
    struct request request;
    struct plan plan = { 0 };
    bool is_planned = request_parse(&request, count, arguments) && plan_create(&plan, &request);

    for (size_t place = 0; is_planned && place < plan.catalogue.count; place++)
        if (plan.is_here[place] && !plan.skip_line[place])
            puts(catalogue_name(&plan.catalogue, place));
    plan_free(&plan);
    request_free(&request);
    return is_planned ? EXIT_PASSED : EXIT_TROUBLE;
}
