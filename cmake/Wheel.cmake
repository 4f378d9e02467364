# What the Python package carries: clverify/lib/libclverify.so.1, its worker, and clverify/bin/clverify.
if(CLVERIFY_STATIC OR NOT CLVERIFY_PROGRAM)
    message(FATAL_ERROR "The Python package needs the shared library and the program")
endif()

if(CLVERIFY_LICENSES)
    install(DIRECTORY ${CLVERIFY_LICENSES}/ DESTINATION clverify/third-party COMPONENT wheel)
endif()
if(WIN32) # where a program finds its DLLs beside itself
    install(TARGETS clverify clverify_program clverify_worker RUNTIME DESTINATION clverify/bin COMPONENT wheel
            ARCHIVE DESTINATION clverify/lib COMPONENT wheel)
    return()
endif()

# A wheel cannot hold symbolic links, so the file itself takes the soname.
set_property(TARGET clverify PROPERTY VERSION)
set_target_properties(clverify_program PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS clverify LIBRARY DESTINATION clverify/lib COMPONENT wheel NAMELINK_SKIP)
install(TARGETS clverify_program RUNTIME DESTINATION clverify/bin COMPONENT wheel)
install(TARGETS clverify_worker RUNTIME DESTINATION clverify/lib/libclverify COMPONENT wheel)
