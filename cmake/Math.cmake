# What the math family needs beyond the rest of the library. Sets `math_libraries`, `math_packages`
# (their pkg-config names), `math_loop_sources` and `math_sources_left_out`.
option(CLVERIFY_MATH "Judge the math built-ins, which needs MPFR" ON)
option(CLVERIFY_SLEEF "Judge them faster with SLEEF, if it is found" ON)

set(math_folder ${PROJECT_SOURCE_DIR}/src/families/math)
if(CLVERIFY_MATH)
    set(math_packages mpfr)
    if(CLVERIFY_SLEEF)
        pkg_check_modules(Sleef sleef)
    endif()
    if(CLVERIFY_SLEEF AND Sleef_FOUND)
        set(sleef sleef)
        list(APPEND math_packages sleef)
        set_property(SOURCE ${math_folder}/judge/estimate.c PROPERTY COMPILE_DEFINITIONS CLV_HAVE_SLEEF)
    endif()
    pkg_check_modules(MathReferences mpfr>=4.2 ${sleef})
    if(NOT MathReferences_FOUND)
        message(FATAL_ERROR "MPFR 4.2 is missing; on Debian and Ubuntu, install libmpfr-dev, "
                            "or leave the math family out with -DCLVERIFY_MATH=OFF")
    endif()
    set(math_libraries ${MathReferences_LINK_LIBRARIES})
    target_include_directories(clverify_internal SYSTEM INTERFACE ${MathReferences_INCLUDE_DIRS})
    target_compile_definitions(clverify_internal INTERFACE CLV_HAVE_MATH)
    # A fused multiply-add would change the references' roundings, and the inputs from host to host.
    target_compile_options(clverify_internal INTERFACE -ffp-contract=off)
    set(math_loop_sources classify.c estimate.c filter.c filter_f32.c widen.c)
    list(TRANSFORM math_loop_sources PREPEND ${math_folder}/judge/)
    set_source_files_properties(${math_loop_sources} PROPERTIES
                                COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
else()
    file(GLOB_RECURSE math_sources_left_out ${math_folder}/*.c)
    list(FILTER math_sources_left_out EXCLUDE REGEX "/math/(table|functions)\\.c$")
endif()
