# `cpack`, in the build folder, makes a .deb of everything that is installed.
if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
    return() # the enclosing project has packages of its own
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_CONTACT "The libclverify project" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION
    "A C library, with its headers, and a program that tell a driver team whether its OpenCL\ndriver computes what the specification demands.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # from what the files really link to

if(CLVERIFY_STATIC)
    # Whoever links the archive links its dependencies too.
    set(development_packages libc6-dev)
    if(CLVERIFY_LOADER)
        list(APPEND development_packages "ocl-icd-opencl-dev | opencl-dev")
    endif()
    separate_arguments(packages UNIX_COMMAND "${static_packages}")
    foreach(package IN LISTS packages)
        string(REGEX REPLACE "^lib|-8$" "" package ${package})
        list(APPEND development_packages lib${package}-dev)
    endforeach()
    list(JOIN development_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
else()
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
endif()
include(CPack)
