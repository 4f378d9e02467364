# embed_text(VARIABLE SYMBOL FILE...) writes a C file that defines `const char SYMBOL[]` as the files'
# text, and sets VARIABLE to its path. A change to any of the files writes it again.
function(embed_text variable symbol)
    set(bytes "")
    foreach(file IN LISTS ARGN)
        file(READ ${file} hex HEX)
        string(REGEX REPLACE "(..)" "0x\\1," list "${hex}")
        string(APPEND bytes "${list}\n")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    endforeach()
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    file(GENERATE OUTPUT ${output} CONTENT "const char ${symbol}[] = {\n${bytes}0 };\n")
    set(${variable} ${output} PARENT_SCOPE)
endfunction()
