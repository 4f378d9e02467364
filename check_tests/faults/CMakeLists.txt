# The layer takes no sanitizer, so that any program can load it.
file(GLOB layer_sources CONFIGURE_DEPENDS layer/*.c)
add_library(clverify_faults MODULE ${layer_sources})
target_compile_options(clverify_faults PRIVATE -fno-sanitize=all)
set_target_properties(clverify_faults PROPERTIES LINK_OPTIONS "")
target_link_libraries(clverify_faults PRIVATE clverify_internal)

add_executable(list_faults list.c layer/table.c)
target_link_libraries(list_faults PRIVATE clverify_internal)
