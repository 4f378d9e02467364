# The man page is the program's own help, typeset, so it is there wherever the program can run.
if(WIN32 OR (CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR))
    return()
endif()

set(typesetter ${PROJECT_SOURCE_DIR}/cmake/manual.awk)
add_custom_command(OUTPUT clverify.1.gz
    COMMAND clverify_program --help > help.txt
    COMMAND awk -v version=${PROJECT_VERSION} -f ${typesetter} help.txt > clverify.1
    COMMAND gzip -9 --no-name --force clverify.1
    DEPENDS clverify_program ${typesetter} VERBATIM)
add_custom_target(clverify_manual ALL DEPENDS clverify.1.gz)
# Optional, so that a build of the program's target alone can be installed.
install(FILES ${PROJECT_BINARY_DIR}/clverify.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 OPTIONAL)
