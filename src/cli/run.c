#include "audience.h"
#include "work.h"

static bool tell_audience(void *audience, const json_t *event)
{
    return audience_tell(audience, event);
}

int run_command(int count, char **arguments)
{
    enum exit_status status = EXIT_TROUBLE;
    struct request request;
    clv_case_list *plan = NULL;

    if (request_parse(&request, count, arguments) &&
        succeeded(clv_case_list_create(&plan, request.patterns, request.pattern_count))) {
        struct audience audience;
        const struct work work = { &request,      plan,     request.patterns, request.pattern_count,
                                   tell_audience, &audience };

        audience_open(&audience, &request, clv_case_list_count(plan));
        do_work(&work);
        status = audience_close(&audience);
    }
    clv_case_list_destroy(plan);
    request_free(&request);
    return (int)status;
}
