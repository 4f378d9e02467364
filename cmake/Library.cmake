# Makes the target `clverify` from `objects`. For a static library, sets what its users must link as
# well: `static_libraries` (their names), or else `static_packages` and `static_flags` (pkg-config).
set(exports ${PROJECT_SOURCE_DIR}/src/api/exports.map)
set(dependencies ${math_libraries} ${session_libraries} ${system_libraries})
if(CLVERIFY_LOADER)
    list(PREPEND dependencies ${OpenCL_LIBRARY})
endif()

function(list_exports variable)
    file(GLOB headers ${PROJECT_SOURCE_DIR}/include/clverify/*.h)
    set(names "")
    foreach(header IN LISTS headers)
        file(STRINGS ${header} declarations REGEX "^CLV_API")
        string(REGEX MATCHALL "clv_[a-z0-9_]+\\(" found "${declarations}")
        list(APPEND names ${found})
    endforeach()
    list(TRANSFORM names REPLACE "\\(" "")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(${variable} ${names} PARENT_SCOPE)
endfunction()

# An archive hides nothing, so the objects become one, in which only the exports stay global.
function(add_static_library)
    list_exports(names)
    list(APPEND names "__*") # the compiler's own, such as i386's thunks, which the linker merges
    list(TRANSFORM names PREPEND --keep-global-symbol=)
    separate_arguments(flags UNIX_COMMAND "${CMAKE_C_FLAGS}")
    add_custom_command(OUTPUT clverify.o
        COMMAND ${CMAKE_C_COMPILER} ${flags} -r -nostdlib -o joined.o
                -Wl,--whole-archive $<TARGET_FILE:clverify_whole> -Wl,--no-whole-archive
        COMMAND ${CMAKE_OBJCOPY} --wildcard ${names} joined.o clverify.o
        DEPENDS clverify_whole VERBATIM)
    add_library(clverify STATIC clverify.o)
    set_target_properties(clverify PROPERTIES LINKER_LANGUAGE C
                          ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    # An installed copy finds these again, wherever they are by then.
    target_link_libraries(clverify INTERFACE "$<BUILD_INTERFACE:${dependencies}>")
endfunction()

if(CLVERIFY_STATIC)
    add_static_library()
    set(libraries "")
    set(flags -pthread -lm ${CMAKE_DL_LIBS})
    list(TRANSFORM flags PREPEND -l REGEX "^[^-]")
    if(CLVERIFY_MATH)
        list(APPEND libraries ${MathReferences_LIBRARIES})
    endif()
    if(CLVERIFY_SESSIONS)
        list(APPEND libraries ${Jansson_LIBRARIES} ${Pcre2_LIBRARIES})
    endif()
    if(CLVERIFY_LOADER)
        list(APPEND libraries OpenCL)
        list(PREPEND flags -lOpenCL)
    endif()
    set(packages ${math_packages} ${session_packages})
    list(JOIN packages " " packages)
    list(JOIN flags " " flags)
    set(static_libraries "${libraries}" PARENT_SCOPE)
    set(static_packages "${packages}" PARENT_SCOPE)
    set(static_flags "${flags}" PARENT_SCOPE)
else()
    add_library(clverify SHARED ${objects})
    target_link_libraries(clverify PRIVATE ${dependencies})
    set_target_properties(clverify PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
    if(WIN32)
        target_link_options(clverify PRIVATE ${locale_options})
        set_target_properties(clverify PROPERTIES IMPORT_PREFIX "" IMPORT_SUFFIX .lib
                              ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
        # From the .def, any toolchain can make an import library of its own.
        list_exports(names)
        list(JOIN names "\n" names)
        file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/clverify.def CONTENT "LIBRARY libclverify.dll\nEXPORTS\n${names}\n")
    else()
        target_link_options(clverify PRIVATE LINKER:--version-script=${exports})
        set_target_properties(clverify PROPERTIES LINK_DEPENDS ${exports})
    endif()
endif()
add_library(clverify::clverify ALIAS clverify)
target_include_directories(clverify INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
