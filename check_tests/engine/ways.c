/* A way of moving data that spoils it takes the blame, and for nothing else. */
#include "base/text.h"
#include "device/opencl.h"
#include "support/harness.h"

#include <clverify/context.h>
#include <clverify/options.h>
#include <dlfcn.h>
#include <string.h>

/* Spoils one element of each sub-buffer, in both runs alike. */
static cl_int read_and_spoil(cl_command_queue queue, cl_mem buffer, cl_bool is_blocking,
                             size_t offset, size_t size, void *data, cl_uint wait_count,
                             const cl_event *waits, cl_event *event)
{
    cl_int error = clEnqueueReadBuffer(queue, buffer, is_blocking, offset, size, data, wait_count,
                                       waits, event);
    cl_mem parent = NULL;

    clGetMemObjectInfo(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &parent, NULL);
    if (parent)
        ((uint32_t *)data)[40] = 0x12345678;
    return error;
}

static void *look_up(void *library, const char *name)
{
    union {
        cl_int (*function)(cl_command_queue, cl_mem, cl_bool, size_t, size_t, void *, cl_uint,
                           const cl_event *, cl_event *);
        void *address;
    } spoiling = { read_and_spoil };

    return strcmp(name, "clEnqueueReadBuffer") ? dlsym(library, name) : spoiling.address;
}

/* PoCL's built-ins are macros for these names, so each option spoils the kernel itself. */
static const struct {
    const char *name;
    const char *build_options;
} cases[] = {
    { "isnan_float", NULL },
    { "isnan_float", "-D_cl_isnan=_cl_isfinite" },
    { "math.cbrt_float", NULL },
    { "math.cbrt_float", "-D_cl_cbrt=_cl_cosh" },
};

TABLE_TEST(a_faulty_way_is_blamed_for_its_own_faults_alone, CLV_COUNT_OF(cases))
{
    clv_context_options through = CLV_CONTEXT_OPTIONS_INIT;
    clv_options options = at_level(CLV_SMOKE);
    size_t own = 0, kernels = 0;
    const clv_mismatch *mismatch;
    clv_context *context;
    clv_result *result;

    through.look_up = look_up;
    through.look_up_user = dlopen(NULL, RTLD_NOW);
    ASSERT_OK(clv_context_create(&context, &through));
    options.widths = CLV_WIDTH(1);
    options.keep = 1000;
    options.build_options = cases[row].build_options;
    result = run_one(context, cases[row].name, &options);
    for (size_t i = 0; (mismatch = clv_result_kept(result, i)); i++) {
        if (clv_has_word("plain result-type", mismatch->variant)) {
            kernels++;
            continue;
        }
        ck_assert_str_eq(mismatch->variant, "sub-buffer");
        ck_assert_uint_eq(mismatch->got[0], 0x12345678);
        own++;
    }
    ck_assert_uint_eq(own, 1);
    ck_assert(cases[row].build_options ? kernels > 100 : !kernels);
    clv_result_destroy(result);
    clv_context_destroy(context);
}
