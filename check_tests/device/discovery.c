#include "device/discovery.h"

#include "device/buffer.h"
#include "support/harness.h"

static const struct {
    const char *wanted;
    int chosen;
} choices[] = {
    { NULL, 1 },
    { "", 1 },
    { "0", 0 },
    { "2", 2 },
    { "CPU", 0 },
    { "gpu", 1 },
    { "accelerator", 2 },
    { "big", 1 },
    { "second PLATFORM", 2 },
    { "3", -1 },
    { "custom", -1 },
    { "quantum", -1 },
    { "99999999999999999999", -1 },
};

TABLE_TEST(a_device_is_chosen_by_index_type_or_name, CLV_COUNT_OF(choices))
{
    struct clv_device devices[] = {
        { .info = { .index = 0,
                    .type = CLV_DEVICE_CPU,
                    .name = "Small 2",
                    .platform = "First",
                    .version = "" } },
        { .info = { .index = 1,
                    .type = CLV_DEVICE_GPU,
                    .name = "Big CPU eater",
                    .platform = "First",
                    .version = "" } },
        { .info = { .index = 2,
                    .type = CLV_DEVICE_ACCELERATOR,
                    .name = "Board",
                    .platform = "Second Platform",
                    .version = "" } },
    };
    const struct clv_device_list list = { devices, CLV_COUNT_OF(devices), CLV_OK };
    size_t chosen;

    if (choices[row].chosen < 0) {
        ASSERT_FAILS(clv_choose_device(&list, choices[row].wanted, &chosen), CLV_ENODEV,
                     "2 is \"Board\"");
        return;
    }
    ASSERT_OK(clv_choose_device(&list, choices[row].wanted, &chosen));
    ck_assert_int_eq(chosen, choices[row].chosen);
}

TEST(versions_have_one_form)
{
    ck_assert_uint_eq(clv_parse_version("OpenCL 1.1 Mesa", "OpenCL "), 110);
    ck_assert_uint_eq(clv_parse_version("OpenCL C 3.0", "OpenCL C "), 300);
    ck_assert_uint_eq(clv_parse_version("OpenCL C 1.2", "OpenCL "), 0);
    ck_assert_uint_eq(clv_parse_version("OpenCL 3", "OpenCL "), 0);
    ck_assert_uint_eq(clv_parse_version("", "OpenCL "), 0);
}

TEST(pocls_claims_are_read)
{
    struct clv_driver driver;
    const struct clv_device *device = &driver.device;

    ASSERT_OK(clv_driver_open(&driver, &(clv_context_options){ .device = "pocl" }));
    ck_assert(device->info.type & CLV_DEVICE_CPU && device->info.shares_memory &&
              !device->info.embedded);
    ck_assert(device->info.has_double && device->info.has_long &&
              device->info.float_config & CL_FP_DENORM);
    ck_assert(clv_device_compiles(device, 120) && !clv_device_compiles(device, 130));
    ck_assert(clv_device_has_extension(device, "cl_khr_fp64") &&
              !clv_device_has_extension(device, "cl_khr_fp"));
    ck_assert_uint_ge(device->max_work_items[0], 256);
    clv_driver_close(&driver);
}

TABLE_TEST(each_way_moves_data_both_ways, CLV_TRANSFER_EVENT)
{
    struct clv_buffer buffer = { 0 };
    struct clv_driver driver;
    struct clv_queue queue;
    struct clv_connection connection;
    char got[9] = "";

    ASSERT_OK(clv_driver_open(&driver, NULL));
    clv_connection_init(&connection, &driver);
    ASSERT_OK(clv_queue_open(&queue, &connection, false));
    ASSERT_OK(clv_buffer_reserve(&queue, &buffer, CLV_TRANSFER_COPY + row, 16));
    ASSERT_OK(clv_buffer_fill(&queue, &buffer, "ab", 2, 16));
    ASSERT_OK(clv_buffer_write(&queue, &buffer, 6, "XYZ", 3));
    ASSERT_OK(clv_buffer_read(&queue, &buffer, 4, got, 8));
    ck_assert_str_eq(got, "abXYZbab");
    clv_connection_stop(&connection);
    ASSERT_FAILS(clv_buffer_read(&queue, &buffer, 0, got, 8), CLV_ECANCELLED, "cancelled");
    clv_buffer_release(&queue, &buffer);
    clv_queue_close(&queue);
    clv_driver_close(&driver);
}
