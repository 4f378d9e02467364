include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

# What the library's own code compiles and links with.
add_library(clverify_internal INTERFACE)
target_include_directories(clverify_internal INTERFACE . ${PROJECT_SOURCE_DIR}/include)
target_include_directories(clverify_internal SYSTEM INTERFACE ${OpenCL_INCLUDE_DIR})
target_link_libraries(clverify_internal INTERFACE ${system_libraries})
if(WIN32)
    target_compile_definitions(clverify_internal INTERFACE CLV_BUILDING_DLL)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Math.cmake)

# The hot loops, once for each instruction set.
file(GLOB loop_sources CONFIGURE_DEPENDS numeric/loops/*.c)
list(APPEND loop_sources ${math_loop_sources})
set(loop_optimisation -O3)
if(CLVERIFY_SANITIZE)
    set(loop_optimisation -O1)
endif()
function(add_loops instruction_set)
    set(target clverify_loops_${instruction_set})
    add_library(${target} OBJECT ${loop_sources})
    target_compile_definitions(${target} PRIVATE CLV_ISA=${instruction_set})
    target_compile_options(${target} PRIVATE ${loop_optimisation} -g1 ${ARGN})
    target_link_libraries(${target} PRIVATE clverify_internal)
    set(loop_objects ${loop_objects} $<TARGET_OBJECTS:${target}> PARENT_SCOPE)
endfunction()

add_loops(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    include(CheckCCompilerFlag)
    # This tuning avoids a false dependency in Intel's 64-bit vector multiply.
    check_c_compiler_flag(-mtune=sapphirerapids has_intel_tuning)
    add_loops(avx2 -mavx2)
    add_loops(avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512cd -mprefer-vector-width=512
              $<$<BOOL:${has_intel_tuning}>:-mtune=sapphirerapids>)
    target_compile_definitions(clverify_internal INTERFACE CLV_HAVE_X86_LOOPS)
endif()

embed_text(helper_source clv_helper_source
    numeric/portable/portable.h numeric/portable/sample.h numeric/portable/digest.h
    numeric/portable/poison.h numeric/portable/canonical.h sweep/digest_job.h
    sweep/helpers.cl)

embed_text(reproducer_frame clv_reproducer_frame engine/reproducer_frame.inc)
embed_text(reproducer_images clv_reproducer_images engine/reproducer_images.inc)
embed_text(reproducer_watch clv_reproducer_watch engine/reproducer_windows.inc engine/reproducer_watch.inc)
embed_text(random_check clv_random_check families/random/check.inc)
embed_text(history_source clv_history_source race/history.h race/history.c)
embed_text(bins_source clv_bins_source race/history.h families/atomic/bins.h)
embed_text(collective_source clv_collective_source families/collective/reference.h)
embed_text(printed_source clv_printed_source families/printf/pattern.h engine/reproducer_windows.inc
           families/printf/capture.inc)
embed_text(litmus_source clv_litmus_source families/litmus/observe.h)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS os/common/*.c os/${system}/*.c base/*.c numeric/*.c device/*.c engine/*.c
     sweep/*.c race/*.c families/*.c
     api/*.c)
list(REMOVE_ITEM sources ${loop_sources} ${math_sources_left_out})
list(FILTER sources EXCLUDE REGEX "/os/${system}/program.c$")
if(CLVERIFY_SESSIONS)
    embed_text(page_style clv_page_style report/page.css)
    embed_text(page_script clv_page_script report/page.js)
    file(GLOB_RECURSE session_sources CONFIGURE_DEPENDS results/*.c report/*.c triage/*.c session/*.c)
    list(APPEND sources ${session_sources} ${page_style} ${page_script})
    list(FILTER sources EXCLUDE REGEX "/api/without_sessions.c$")
    set(session_packages jansson libpcre2-8)
    set(session_libraries ${Jansson_LINK_LIBRARIES} ${Pcre2_LINK_LIBRARIES})
    target_include_directories(clverify_internal SYSTEM INTERFACE ${Jansson_INCLUDE_DIRS} ${Pcre2_INCLUDE_DIRS})
else()
    list(FILTER sources EXCLUDE REGEX "/(api/reports|api/fuzz|base/json).c$")
endif()
add_library(clverify_objects OBJECT ${sources} ${helper_source} ${reproducer_frame}
            ${reproducer_images} ${reproducer_watch} ${random_check} ${history_source} ${bins_source} ${litmus_source}
            ${collective_source} ${printed_source})
target_link_libraries(clverify_objects PRIVATE clverify_internal)
if(NOT CLVERIFY_LOADER)
    target_compile_definitions(clverify_objects PRIVATE CLV_NO_LOADER)
endif()
set(objects $<TARGET_OBJECTS:clverify_objects> ${loop_objects})

# The same code with nothing hidden, for the tests.
add_library(clverify_whole STATIC EXCLUDE_FROM_ALL ${objects})
target_link_libraries(clverify_whole PUBLIC clverify_internal ${math_libraries} ${session_libraries})

include(${PROJECT_SOURCE_DIR}/cmake/Library.cmake)

# The library looks for its worker in a folder beside itself; on Windows, in its own.
if(CLVERIFY_SESSIONS)
    add_executable(clverify_worker cli/worker.c)
    target_link_libraries(clverify_worker PRIVATE clverify)
    set_target_properties(clverify_worker PROPERTIES OUTPUT_NAME clverify-worker INSTALL_RPATH "$ORIGIN/..")
    if(NOT WIN32)
        set_target_properties(clverify_worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libclverify)
    endif()
endif()
