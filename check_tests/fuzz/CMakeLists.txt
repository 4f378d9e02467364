# scripts/fuzz builds the libFuzzer program, with Clang. Here the target is only compiled, which
# keeps it in step with the code that it calls.
add_library(fuzz_target OBJECT target.c)
target_include_directories(fuzz_target PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz_target PRIVATE clverify_internal)

if(NOT CLVERIFY_SANITIZE)
    add_test(NAME fuzz COMMAND ${PROJECT_SOURCE_DIR}/scripts/fuzz --fresh -seed=1 -runs=3000)
    set_tests_properties(fuzz PROPERTIES ENVIRONMENT CLVERIFY_BUILD=${PROJECT_BINARY_DIR}
                         SKIP_RETURN_CODE 77 TIMEOUT 7200 COST 700)
endif()
