# `cpack`, in the build folder, makes a zip of everything that is installed.
if(CLVERIFY_LICENSES)
    install(DIRECTORY ${CLVERIFY_LICENSES}/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party)
endif()
install(FILES ${PROJECT_BINARY_DIR}/clverify.def DESTINATION ${CMAKE_INSTALL_LIBDIR})

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
    set(CPACK_GENERATOR ZIP)
    set(CPACK_STRIP_FILES ON)
    include(CPack)
endif()
