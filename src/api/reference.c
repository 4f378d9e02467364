/* The calls of reference.h. */
#include "api/api.h"

#include "families/catalogue.h"
#include "families/lane_wise.h"
#include "os/threads.h"

/* One of the three is given. */
struct request {
    const char *name;
    const void *const *operands;
    size_t count;
    clv_signature *signature;
    void *const *references;
    uint8_t *is_defined;
    const void *const *results;
    double *errors;
};

static clv_status check_arrays(const void *const *arrays, uint32_t wanted, const char *what,
                               const struct request *request)
{
    for (uint32_t k = 0; request->count && k < wanted; k++)
        if (!arrays || !arrays[k])
            return clv_fail(CLV_EINVAL, "%s needs %u of %s, and number %u is NULL", request->name,
                            wanted, what, k + 1);
    return CLV_OK;
}

static clv_status serve(const struct clv_lane_wise *call, const struct request *request)
{
    const void *const *results =
        request->errors ? request->results : (const void *const *)request->references;

    if (request->signature)
        *request->signature = call->signature;
    CLV_TRY(check_arrays(request->operands, call->signature.operand_count, "operands", request));
    CLV_TRY(check_arrays(results, call->signature.result_count, "results", request));
    for (size_t i = 0; i < request->count; i++) {
        bool is_defined;

        if (request->errors) {
            request->errors[i] = clv_error_at(call, request->operands, results, i);
            continue;
        }
        CLV_TRY(clv_reference_at(call, request->operands, request->references, i, &is_defined));
        if (request->is_defined)
            request->is_defined[i] = is_defined;
    }
    return CLV_OK;
}

static clv_status open_and_serve(const struct request *request)
{
    struct clv_thread_modes callers;
    struct clv_lane_wise call;
    clv_status status;

    clv_enter_default_modes(&callers);
    status = clv_lane_wise_open(&call, request->name);
    if (status == CLV_OK)
        status = serve(&call, request);
    clv_lane_wise_close(&call);
    clv_restore_modes(&callers);
    return status;
}

clv_status clv_case_signature(const char *name, clv_signature *signature)
{
    CLV_REQUIRE(name);
    CLV_REQUIRE(signature);
    return open_and_serve(&(struct request){ name, .signature = signature });
}

clv_status clv_compute_references(const char *name, const void *const *operands,
                                  void *const *results, uint8_t *is_defined, size_t count)
{
    CLV_REQUIRE(name);
    return open_and_serve(&(struct request){ name, operands, count, .references = results,
                                             .is_defined = is_defined });
}

clv_status clv_measure_errors(const char *name, const void *const *operands,
                              const void *const *results, double *errors, size_t count)
{
    CLV_REQUIRE(name);
    if (count)
        CLV_REQUIRE(errors);
    return open_and_serve(
        &(struct request){ name, operands, count, .results = results, .errors = errors });
}
