# What the math family needs beyond the rest of the library. Sets `math_libraries`, `math_packages`
# (their pkg-config names) and `math_sources_left_out`.
option(CLVERIFY_MATH "Judge the math built-ins, which needs MPFR and SLEEF" ON)

if(CLVERIFY_MATH)
    set(math_packages mpfr sleef)
    pkg_check_modules(MathReferences ${math_packages})
    if(NOT MathReferences_FOUND)
        message(FATAL_ERROR "MPFR or SLEEF is missing; on Debian and Ubuntu, install libmpfr-dev and "
                            "libsleef-dev, or leave the math family out with -DCLVERIFY_MATH=OFF")
    endif()
    set(math_libraries ${MathReferences_LINK_LIBRARIES})
    target_include_directories(clverify_internal SYSTEM INTERFACE ${MathReferences_INCLUDE_DIRS})
    target_compile_definitions(clverify_internal INTERFACE CLV_HAVE_MATH)
endif()
