# The program sees the public headers, and has its own copy of the few helpers that it uses. All but
# main() is a library, for the tests.
file(GLOB sources CONFIGURE_DEPENDS commands.c fuzz.c program.c run.c terminal.c cts/*.c)
add_library(clverify_cli OBJECT ${sources})
target_include_directories(clverify_cli PUBLIC .. ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(clverify_cli PUBLIC PkgConfig::Jansson)

add_executable(clverify_program main.c ../base/json.c ../base/parse.c ../base/text.c
               ../os/common/files.c ../os/${system}/files.c ../os/${system}/program.c ../os/${system}/threads.c)
target_link_libraries(clverify_program PRIVATE clverify_cli clverify ${system_libraries})
add_dependencies(clverify_program clverify_worker)
set_target_properties(clverify_program PROPERTIES OUTPUT_NAME clverify)

if(WIN32)
    target_sources(clverify_program PRIVATE ../os/windows/folders.c ../os/windows/win32.c)
    set_target_properties(clverify_program PROPERTIES ARCHIVE_OUTPUT_NAME program)
    return() # a zip holds no links
endif()

# Links with the names of the Khronos suite's programs. They keep to a folder of their own, so that
# they never shadow the real ones.
set(staged_links ${CMAKE_CURRENT_BINARY_DIR}/cts-links)
file(RELATIVE_PATH links_to_program ${CMAKE_INSTALL_FULL_LIBEXECDIR}/clverify/cts
     ${CMAKE_INSTALL_FULL_BINDIR}/clverify)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/cts ${staged_links})
foreach(name test_conversions test_bruteforce test_atomics test_integer_ops test_geometrics)
    file(CREATE_LINK ../clverify ${PROJECT_BINARY_DIR}/cts/${name} SYMBOLIC)
    file(CREATE_LINK ${links_to_program} ${staged_links}/${name} SYMBOLIC)
endforeach()
install(DIRECTORY ${staged_links}/ DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/clverify/cts)
