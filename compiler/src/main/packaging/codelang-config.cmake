# find_package(codelang) gives:
#
#   code_add_executable(NAME SOURCE [OPTIONS ...])
#   code_add_library(NAME SHARED|STATIC SOURCE [PREFIX prefix] [OPTIONS ...])
#   codelang::code    the compiler
#   codelang::host    code_abi.h, code_module.h, code_host.h, and their functions
#
# NAME becomes an imported target, which is rebuilt when any file that SOURCE links changes. A
# library brings the header `<prefix>.h` of its typed entry points; the prefix is NAME by default.
# OPTIONS go to `code build`.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(codelang_FOUND FALSE)
  set(codelang_NOT_FOUND_MESSAGE "codelang needs CMake 3.20 or later, for its depfiles")
  return()
endif()
cmake_policy(VERSION 3.20)

if(NOT TARGET codelang::code)
  # An installation has a symbolic link to this file.
  file(REAL_PATH "${CMAKE_CURRENT_LIST_FILE}" _codelang_home)
  get_filename_component(_codelang_home "${_codelang_home}/../../../.." ABSOLUTE)

  add_executable(codelang::code IMPORTED GLOBAL)
  set_target_properties(codelang::code PROPERTIES IMPORTED_LOCATION "${_codelang_home}/bin/code")

  add_library(codelang::host STATIC IMPORTED GLOBAL)
  set_target_properties(codelang::host PROPERTIES
    IMPORTED_LOCATION "${_codelang_home}/lib/libcodehost.a"
    INTERFACE_INCLUDE_DIRECTORIES "${_codelang_home}/share/runtime"
    INTERFACE_LINK_LIBRARIES "m;dl;-pthread")
  unset(_codelang_home)
endif()

# The compiler is given the project's C compiler, so that the two agree on the platform.
function(_code_build name source output)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "BYPRODUCTS;OPTIONS;TOUCH")
  get_filename_component(source "${source}" ABSOLUTE)
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${name}.code-build/inputs.d")
  # CMake would take a dependency on an executable's file for one on its target.
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${name}.code-build/built")
  if(CMAKE_C_COMPILER)
    set(tools "${CMAKE_COMMAND}" -E env "CC='${CMAKE_C_COMPILER}'")
  endif()
  add_custom_command(
    OUTPUT "${output}" "${stamp}"
    BYPRODUCTS ${arg_BYPRODUCTS}
    COMMAND ${tools} $<TARGET_FILE:codelang::code> build
      "--output=${output}" "--ninja-depfile=${depfile}" ${arg_OPTIONS} -- "${source}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}" ${arg_TOUCH}
    DEPENDS "${source}" codelang::code
    DEPFILE "${depfile}"
    VERBATIM)
  add_custom_target(${name}-build ALL DEPENDS "${stamp}")
  add_dependencies(${name} ${name}-build)
  set_target_properties(${name} PROPERTIES IMPORTED_LOCATION "${output}")
endfunction()

function(code_add_executable name source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" OPTIONS)
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "code_add_executable does not take ${arg_UNPARSED_ARGUMENTS}")
  endif()
  add_executable(${name} IMPORTED GLOBAL)
  _code_build(${name} "${source}" "${CMAKE_CURRENT_BINARY_DIR}/${name}" OPTIONS ${arg_OPTIONS})
endfunction()

function(code_add_library name type source)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" PREFIX OPTIONS)
  if(NOT type MATCHES "^(SHARED|STATIC)$" OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "use code_add_library(NAME SHARED|STATIC SOURCE [PREFIX p] [OPTIONS ...])")
  endif()
  if(NOT arg_PREFIX)
    set(arg_PREFIX ${name})
  endif()
  set(include "${CMAKE_CURRENT_BINARY_DIR}/${name}.code-build")
  file(MAKE_DIRECTORY "${include}")
  add_library(${name} ${type} IMPORTED GLOBAL)
  target_include_directories(${name} INTERFACE
    "${include}" $<TARGET_PROPERTY:codelang::host,INTERFACE_INCLUDE_DIRECTORIES>)

  if(type STREQUAL "SHARED")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/lib${name}.so")
    set_target_properties(${name} PROPERTIES IMPORTED_SONAME lib${name}.so)
  else()
    # What an archive must be linked with is known only once it is built, in its `.libs` file. The
    # C compiler reads that itself, and CMake passes on as it is an item that starts with a flag.
    set(output "${CMAKE_CURRENT_BINARY_DIR}/lib${name}.a")
    set(flags_file "${output}.libs")
    target_link_libraries(${name} INTERFACE "-pthread \"@${flags_file}\"" codelang::host)
  endif()
  string(TOLOWER ${type} target)
  _code_build(${name} "${source}" "${output}"
    BYPRODUCTS "${include}/${arg_PREFIX}.h"
    OPTIONS --target=${target} --prefix=${arg_PREFIX} "--header=${include}/${arg_PREFIX}.h" ${arg_OPTIONS}
    TOUCH ${flags_file})
endfunction()
