# The layer takes no sanitizer, so that any program can load it.
file(GLOB layer_sources CONFIGURE_DEPENDS layer/*.c)
add_library(clverify_faults SHARED ${layer_sources})
target_compile_options(clverify_faults PRIVATE -fno-sanitize=all)
set_target_properties(clverify_faults PROPERTIES LINK_OPTIONS "")
target_link_libraries(clverify_faults PRIVATE clverify_internal)

add_executable(list_faults list.c layer/table.c)
target_link_libraries(list_faults PRIVATE clverify_internal)

add_executable(check_faults allocations.c cycles.c failures.c poses.c ../support/harness.c
               ../support/main.c)
target_include_directories(check_faults PRIVATE ..)
target_compile_options(check_faults PRIVATE -Wno-conversion)
target_link_libraries(check_faults PRIVATE clverify_whole clverify_faults PkgConfig::Check
                      ${OpenCL_LIBRARY})
foreach(function malloc calloc aligned_alloc realloc free pthread_create)
    target_link_options(check_faults PRIVATE LINKER:--wrap=${function})
endforeach()

add_test(NAME faults COMMAND ${PYTEST} ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME failures COMMAND check_faults)
set_tests_properties(faults PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 7200 COST 900)
set_tests_properties(failures PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 7200 COST 800
                     ENVIRONMENT "${environment};OPENCL_LAYERS=$<TARGET_FILE:clverify_faults>")
