# How the project's own targets are declared.

function(dread_warnings target)
  # Designated initialisers leave members at their defaults on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                                           -Wno-missing-field-initializers)
  if(DREAD_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# One folder of server/ as the library dread_<folder>. Headers are included as "<folder>/x.h".
function(dread_module folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(dread_${folder} STATIC ${sources})
  target_include_directories(dread_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(dread_${folder} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  dread_warnings(dread_${folder})
endfunction()

# Compiles the files that match `pattern` into `target`, as the function dread::embedded::<name>()
# that server/core/embedded.h declares.
function(dread_embed target name pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME file_name)
    file(READ ${file} text)
    string(APPEND entries "      {\"${file_name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
endfunction()
