# A CTest test for each case, or for each group of cases. Nothing is compiled.
#
#     cmake -S . -B build && ctest --test-dir build
cmake_minimum_required(VERSION 3.16)
project(driver_checks C)
enable_testing()
find_package(clverify 1 REQUIRED)

# The half case shows as skipped on a device without cl_khr_fp16.
clverify_discover_tests(CASES "relational.isnan_*" ARGUMENTS --level smoke)

# Cases in a group share their programs, which is much faster.
clverify_discover_tests(GROUPS "conversion.int_*short" device.threads
                        PREFIX group:
                        ARGUMENTS --level smoke
                        PROPERTIES LABELS "premerge;opencl" TIMEOUT 600)
