# clverify_discover_tests([CASES PATTERN...] [GROUPS PATTERN...] [PREFIX TEXT] [ARGUMENTS FLAG...]
#                         [PROPERTIES NAME VALUE...] [PROGRAM TARGET_OR_PATH])
#
# Adds a CTest test for each case that CASES match, and one for each pattern of GROUPS; with neither,
# one for every case. ARGUMENTS go to `clverify run`. Cases are listed when ctest starts, so the
# program need not exist, or be able to run, while the project is configured.

# Sets VARIABLE to the items of the list NAME, each quoted for a CMake script.
function(_clverify_quote variable name)
    set(quoted "")
    foreach(item IN LISTS ${name})
        string(APPEND quoted " [==[${item}]==]")
    endforeach()
    set(${variable} "${quoted}" PARENT_SCOPE)
endfunction()

# Has ctest read SCRIPT, in which generator expressions may differ by configuration.
function(_clverify_include_in_ctest script)
    string(MD5 hash "${script}")
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/clverify_tests_${hash}")
    get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    if(is_multi_config)
        file(GENERATE OUTPUT "${stem}_$<LOWER_CASE:$<CONFIG>>.cmake" CONTENT "${script}")
        file(WRITE "${stem}.cmake"
             "string(TOLOWER \"\${CTEST_CONFIGURATION_TYPE}\" clverify_config)\n"
             "include(\"${stem}_\${clverify_config}.cmake\" OPTIONAL RESULT_VARIABLE clverify_found)\n"
             "if(NOT clverify_found)\n    add_test(clverify_needs_ctest_-C NOT_AVAILABLE)\nendif()\n")
    else()
        file(GENERATE OUTPUT "${stem}.cmake" CONTENT "${script}")
    endif()
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${stem}.cmake")
endfunction()

function(clverify_discover_tests)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "PREFIX;PROGRAM" "CASES;GROUPS;ARGUMENTS;PROPERTIES")
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "clverify_discover_tests: \"${arg_UNPARSED_ARGUMENTS}\" follows no "
                            "keyword; put patterns after CASES or GROUPS")
    endif()
    if(NOT DEFINED arg_PROGRAM)
        if(NOT TARGET clverify::program)
            message(FATAL_ERROR "clverify_discover_tests: this libclverify was built without its "
                                "program; give PROGRAM")
        endif()
        set(arg_PROGRAM clverify::program)
    endif()
    if(TARGET "${arg_PROGRAM}")
        set(arg_PROGRAM "$<TARGET_FILE:${arg_PROGRAM}>")
    endif()
    if(CMAKE_CROSSCOMPILING)
        list(PREPEND arg_PROGRAM ${CMAKE_CROSSCOMPILING_EMULATOR})
    endif()
    if(NOT DEFINED arg_CASES AND NOT DEFINED arg_GROUPS)
        set(arg_CASES "*")
    endif()
    foreach(keyword IN ITEMS PROGRAM CASES GROUPS ARGUMENTS PROPERTIES)
        _clverify_quote(${keyword} arg_${keyword})
    endforeach()
    set(PREFIX "${arg_PREFIX}")

    string(CONFIGURE [=[
set(clverify_prefix [==[@PREFIX@]==])
set(clverify_patterns @CASES@)
set(clverify_names "")
if(DEFINED clverify_patterns)
    execute_process(COMMAND @PROGRAM@ list @CASES@ OUTPUT_VARIABLE clverify_names ERROR_QUIET
                    RESULT_VARIABLE clverify_status)
    string(REGEX MATCHALL "[^\n]+" clverify_names "${clverify_names}")
    if(NOT clverify_status EQUAL 0) # a test that fails, and shows why
        add_test("${clverify_prefix}clverify_list" @PROGRAM@ list @CASES@)
    endif()
endif()
foreach(clverify_name IN LISTS clverify_names ITEMS @GROUPS@)
    add_test("${clverify_prefix}${clverify_name}" @PROGRAM@ run "${clverify_name}" @ARGUMENTS@)
    set_tests_properties("${clverify_prefix}${clverify_name}"
                         PROPERTIES SKIP_RETURN_CODE 77 @PROPERTIES@)
endforeach()
]=] script @ONLY)
    _clverify_include_in_ctest("${script}")
endfunction()
