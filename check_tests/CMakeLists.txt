pkg_check_modules(Check REQUIRED IMPORTED_TARGET check)
pkg_check_modules(Mpfr REQUIRED IMPORTED_TARGET mpfr)
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)

# One program for each folder. One that needs a driver skips, with status 77, if there is none.
function(add_check_program folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    add_executable(check_${folder} ${sources} support/main.c)
    target_include_directories(check_${folder} PRIVATE .)
    target_compile_options(check_${folder} PRIVATE -Wno-conversion)
    target_link_libraries(check_${folder} PRIVATE clverify_whole PkgConfig::Check PkgConfig::Mpfr)
    if(ARGV1 STREQUAL NEEDS_DRIVER)
        target_sources(check_${folder} PRIVATE support/harness.c)
        target_link_libraries(check_${folder} PRIVATE ${OpenCL_LIBRARY})
    endif()
    add_test(NAME ${folder} COMMAND check_${folder})
    set_tests_properties(${folder} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

add_check_program(base)
add_check_program(numeric)
add_check_program(device NEEDS_DRIVER)
add_check_program(engine NEEDS_DRIVER)
add_check_program(families NEEDS_DRIVER)
add_check_program(api NEEDS_DRIVER)
add_check_program(stress NEEDS_DRIVER)
add_check_program(race NEEDS_DRIVER)
add_check_program(cli)
target_sources(check_cli PRIVATE ${PROJECT_SOURCE_DIR}/src/os/linux/program.c)
target_link_libraries(check_cli PRIVATE clverify_cli ${OpenCL_LIBRARY})

# A locale with a decimal comma. localedef complains of the categories that it leaves out.
set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
file(MAKE_DIRECTORY ${locales})
execute_process(COMMAND localedef --force -i ${CMAKE_CURRENT_SOURCE_DIR}/stress/comma.locale
                ${locales}/comma ERROR_QUIET)
target_compile_definitions(check_stress PRIVATE LOCALE_FOLDER="${locales}")

# These drive the built program from outside.
set(folders cli drivers offline reports)
if(NOT CLVERIFY_SANITIZE)
    list(APPEND folders install embedding packages python farm extending released)
endif()
foreach(folder IN LISTS folders)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/test_*.py)
    foreach(file IN LISTS files)
        string(REGEX REPLACE ".*/test_(.*).py" "${folder}.\\1" name ${file})
        add_test(NAME ${name} COMMAND ${PYTEST} ${file})
    endforeach()
endforeach()

get_property(tests DIRECTORY PROPERTY TESTS)
set(environment CLVERIFY_BUILD=${PROJECT_BINARY_DIR})
if(CLVERIFY_SANITIZE)
    list(APPEND environment CLVERIFY_SANITIZE=${CLVERIFY_SANITIZE}
         # Naming the frames of the drivers' own leaks would take a second in every process.
         LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp:print_suppressions=0:symbolize=0
         # The drivers' LLVM sets up a signal stack of its own, which ASan cannot take down.
         # A driver that is meant to crash must die of its own signal.
         # Oclgrind deletes an image as a buffer; our own code is C.
         ASAN_OPTIONS=use_sigaltstack=0:intercept_tls_get_addr=0:handle_segv=0:new_delete_type_mismatch=0
         TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1)
endif()
set_tests_properties(${tests} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 7200)
add_subdirectory(faults)
add_subdirectory(fuzz)

# The longest start first, so that no core idles at the end.
set_tests_properties(drivers.baselines families PROPERTIES COST 1000)
