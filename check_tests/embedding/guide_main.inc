/* Follows the C code of docs/embedding.md, and calls it. An argument is a driver's library. */
int main(int argc, char **argv)
{
    cl_platform_id platform;
    cl_device_id device;
    clv_context *context;
    clv_status status;
    int failures;

    if (argc > 1) {
        status = open_unregistered(&context, argv[1]);
    } else {
        clGetPlatformIDs(1, &platform, NULL);
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
        status = open_on_queue(
            &context, clCreateCommandQueue(clCreateContext(NULL, 1, &device, NULL, NULL, NULL),
                                           device, 0, NULL));
    }
    if (status != CLV_OK || add_cube_root(context) != CLV_OK) {
        puts(clv_last_error());
        return 2;
    }
    puts(clv_context_device(context)->platform);
    failures = verify(context, argc > 1 ? "conversion.char_char" : "cube_root");
    clv_context_destroy(context);
    return failures != 0;
}
