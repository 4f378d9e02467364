/* A miscompiled kernel may read private memory that it never wrote, which in a new process is
 * mostly zeros. So another kernel fills that before the second launch. */
static void prepare(void)
{
    const char *text = "kernel void fill(void) { volatile uint words[512];\n"
                       "for (int i = 0; i < 512; i++) words[i] = 0x58585858; }\n";
    cl_uint units = 1;
    cl_program own;
    size_t items;

    if (poison != OTHER_POISON)
        return;
    own = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    items = 2048 * (size_t)units;
    if (clBuildProgram(own, 1, &device, "", NULL, NULL) == CL_SUCCESS)
        clEnqueueNDRangeKernel(queue, clCreateKernel(own, "fill", NULL), 1, NULL, &items,
                               &(size_t){ 1 }, 0, NULL, NULL);
    clFinish(queue);
}

/* Prints the first few that differ. A vector of three has a fourth lane of padding. */
static inline int compare(const char *name, const void *got, size_t size, size_t lanes,
                          size_t count, const unsigned long long *expected)
{
    size_t step = lanes == 3 ? 4 : lanes;
    int wrong = 0;

    for (size_t i = 0; i < count; i++)
        if (i % step < lanes && load(got, size, i) != expected[i] && wrong++ < 8)
            printf("%s[%zu], lane %zu: expected 0x%llx, got 0x%llx\n", name, i / step, i % step,
                   expected[i], load(got, size, i));
    return wrong;
}
