pkg_check_modules(Jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(Pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)

# The program sees the public headers alone. All but main() is a library, for the tests.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main.c$")
embed_text(style page_style ${CMAKE_CURRENT_SOURCE_DIR}/report/page.css)
embed_text(script page_script ${CMAKE_CURRENT_SOURCE_DIR}/report/page.js)
add_library(clverify_cli STATIC ${sources} ${style} ${script})
target_include_directories(clverify_cli PUBLIC .)
target_link_libraries(clverify_cli PUBLIC clverify PkgConfig::Jansson PkgConfig::Pcre2
                      Threads::Threads m)

add_executable(clverify_program main.c)
target_link_libraries(clverify_program PRIVATE clverify_cli)
set_target_properties(clverify_program PROPERTIES OUTPUT_NAME clverify)

# Links with the names of the Khronos suite's programs. They keep to a folder of their own, so that
# they never shadow the real ones.
set(staged_links ${CMAKE_CURRENT_BINARY_DIR}/cts-links)
file(RELATIVE_PATH links_to_program ${CMAKE_INSTALL_FULL_LIBEXECDIR}/clverify/cts
     ${CMAKE_INSTALL_FULL_BINDIR}/clverify)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/cts ${staged_links})
foreach(name test_conversions test_bruteforce test_atomics)
    file(CREATE_LINK ../clverify ${PROJECT_BINARY_DIR}/cts/${name} SYMBOLIC)
    file(CREATE_LINK ${links_to_program} ${staged_links}/${name} SYMBOLIC)
endforeach()
install(DIRECTORY ${staged_links}/ DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/clverify/cts)
