pkg_check_modules(Jansson REQUIRED IMPORTED_TARGET jansson)

# The program sees the public headers alone. All but main() is a library, for the tests.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main.c$")
add_library(clverify_cli STATIC ${sources})
target_include_directories(clverify_cli PUBLIC .)
target_link_libraries(clverify_cli PUBLIC clverify PkgConfig::Jansson Threads::Threads)

add_executable(clverify_program main.c)
target_link_libraries(clverify_program PRIVATE clverify_cli)
set_target_properties(clverify_program PROPERTIES OUTPUT_NAME clverify)
