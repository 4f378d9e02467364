# A GoogleTest suite with a test for each case.
#
#     cmake -S . -B build && cmake --build build && build/suite
cmake_minimum_required(VERSION 3.20)
project(driver_suite C CXX)
find_package(clverify 1 REQUIRED)
find_package(GTest REQUIRED)

add_executable(suite suite.cpp)
target_link_libraries(suite PRIVATE clverify::clverify GTest::gtest_main)

enable_testing()
include(GoogleTest)
gtest_discover_tests(suite)
