/* A static harness is asked for its driver, and computes references without one. */
#include <clverify/clverify.h>

#include <stdio.h>
#include <string.h>

static void *look_up(void *asked, const char *name)
{
    *(int *)asked |= !strcmp(name, "clGetPlatformIDs");
    return NULL;
}

int main(void)
{
    const double x[] = { 3.141592653589793, 1e22 };
    double sines[2];
    int asked = 0;
    clv_context_options options = CLV_CONTEXT_OPTIONS_INIT;
    clv_context *context;

    options.look_up = look_up;
    options.look_up_user = &asked;
    if (clv_context_create(&context, &options) != CLV_ENOTSUP || !asked ||
        clv_compute_references("math.sin_double", (const void *[]){ x }, (void *[]){ sines }, NULL,
                               2) != CLV_OK)
        return 1;
    return printf("%.17g %.17g\n", sines[0], sines[1]) < 0;
}
