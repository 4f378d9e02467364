#include "run/command.h"

#include "run/evidence.h"
#include "run/in_process.h"
#include "run/signals.h"
#include "run/supervisor.h"

#include <unistd.h>

static enum exit_status run_plan(struct audience *audience, struct request *request,
                                 const struct plan *plan)
{
    int signals = -1;

    /* Until the files are read, which may be terminals, a signal just ends the program. */
    if (audience_open(audience, request, plan) && prepare_folders(request))
        signals = watch_signals();
    if (signals >= 0) {
        (request->switches & SWITCH_IN_PROCESS ? run_in_process : supervise)(audience, signals);
        close(signals);
    }
    return audience_close(audience);
}

int run_for(int count, char **arguments, record_taker *take, void *taker)
{
    struct audience audience = { .take = take, .taker = taker };
    enum exit_status status = EXIT_TROUBLE;
    struct request request;
    struct plan plan = { 0 };

    if (request_parse(&request, count, arguments) && plan_create(&plan, &request))
        status = run_plan(&audience, &request, &plan);
    plan_free(&plan);
    request_free(&request);
    return (int)status;
}

int run_command(int count, char **arguments)
{
    return run_for(count, arguments, NULL, NULL);
}
