# Everything installed finds the rest by relative paths, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(cmake/ClverifyDiscoverTests.cmake) # for a project that has this one as a subdirectory

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/clverify)
install(TARGETS clverify EXPORT clverify)
install(DIRECTORY include/clverify DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)
install(EXPORT clverify NAMESPACE clverify:: FILE clverifyTargets.cmake DESTINATION ${package_dir})
configure_file(cmake/clverifyConfig.cmake.in clverifyConfig.cmake @ONLY)
write_basic_package_version_file(clverifyConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/clverifyConfig.cmake
              ${PROJECT_BINARY_DIR}/clverifyConfigVersion.cmake
              cmake/ClverifyDiscoverTests.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH prefix_to_lib ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH prefix_to_include ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
configure_file(pkgconfig/clverify.pc.in clverify.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/clverify.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(CLVERIFY_SESSIONS AND WIN32)
    install(TARGETS clverify_worker)
elseif(CLVERIFY_SESSIONS)
    install(TARGETS clverify_worker DESTINATION ${CMAKE_INSTALL_LIBDIR}/libclverify)
endif()
if(CLVERIFY_PROGRAM)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(clverify_program PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
    set_target_properties(clverify_program PROPERTIES EXPORT_NAME program)
    add_executable(clverify::program ALIAS clverify_program)
    install(TARGETS clverify_program EXPORT clverify)
    install(DIRECTORY baselines examples/ci DESTINATION ${CMAKE_INSTALL_DATADIR}/clverify
            USE_SOURCE_PERMISSIONS)
    include(cmake/Manual.cmake)
endif()
