# What every target needs on Windows.
if(NOT MINGW OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8 OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    message(FATAL_ERROR "On Windows, build with mingw-w64 for x86-64; any compiler can then use the DLL")
endif()
if(CLVERIFY_STATIC OR CLVERIFY_TESTS)
    message(FATAL_ERROR "Windows has no static library, and its tests are run by scripts/windows-test")
endif()


add_compile_definitions(_WIN32_WINNT=0x0A00 __USE_MINGW_ANSI_STDIO=1 PCRE2_STATIC)
add_compile_options("SHELL:-include ${PROJECT_SOURCE_DIR}/src/os/windows/prelude.h"
                    -fno-math-errno # or sqrt() may go to mingw's, which rounds twice
                    # GCC does not align the stack for AVX here.
                    -Wa,-muse-unaligned-vector-move)
# Drivers compile on their caller's stack.
add_link_options(-static LINKER:--stack,8388608,--build-id)
# See src/os/windows/locale.c.
set(locale_options LINKER:--wrap=localeconv,--wrap=__imp_localeconv,--wrap=__imp__snprintf)
