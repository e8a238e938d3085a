# The targets OpenCL, OpenCL_static and OpenCL_optional, and their names in OpenCL::.
#
# Sets `libraries` to those that exist, and optional_header_folder.

# The shared library is linked as C. CMake would add the C++ runtime to that link.
set(CMAKE_CXX_IMPLICIT_LINK_LIBRARIES "")
set(CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES "")

# switchyard_target(NAME KIND SOURCE...): a target that compiles Switchyard's code.
function(switchyard_target name kind)
  add_library(${name} ${kind} ${ARGN})
  target_include_directories(${name} BEFORE PRIVATE "${PROJECT_SOURCE_DIR}" "${own_headers}")
  target_compile_options(${name} PRIVATE ${common_options})
  target_compile_definitions(${name} PRIVATE ${path_definitions})
  # Every release's files have the same date. This dependency on the version makes a build folder recompile everything after an upgrade.
  target_compile_definitions(${name} PRIVATE SWITCHYARD_RELEASE=${PROJECT_VERSION})
  # A parent project's defaults for its own targets do not suit Switchyard's targets.
  set_target_properties(${name} PROPERTIES
    AUTOMOC OFF AUTORCC OFF AUTOUIC OFF
    DEBUG_POSTFIX ""
    INTERPROCEDURAL_OPTIMIZATION OFF
    LINKER_LANGUAGE C
    POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD OFF
    WINDOWS_EXPORT_ALL_SYMBOLS OFF)
  # Each source file has its own flag for the language standard.
  set_property(TARGET ${name} PROPERTY C_STANDARD)
  set_property(TARGET ${name} PROPERTY CXX_STANDARD)
  if(NOT is_top_level)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# switchyard_library(NAME PUBLIC_NAME KIND LISTS): LISTS starts the names of its generated lists.
function(switchyard_library name public_name kind lists)
  switchyard_target(${name} ${kind} ${${lists}_sources})
  add_library(OpenCL::${public_name} ALIAS ${name})
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${public_name})
  # Named in this way, a parent project's OpenCL::Headers need not be an exported target.
  target_link_libraries(${name} INTERFACE $<BUILD_INTERFACE:$<TARGET_NAME_IF_EXISTS:OpenCL::Headers>>)
  target_link_libraries(${name} PRIVATE ${${lists}_system_libraries})
  set(libraries ${libraries} ${name} PARENT_SCOPE)
endfunction()

# The two loaders have nearly all their sources in common, and these are compiled once. Each keeps
# one of them as its own, since Xcode does not build a library that has only objects.
set(common_sources "")
foreach(source IN LISTS shared_sources)
  if(source IN_LIST static_sources)
    list(APPEND common_sources ${source})
  endif()
endforeach()
list(POP_BACK common_sources)
switchyard_target(switchyard_objects OBJECT ${common_sources})
foreach(sources shared_sources static_sources)
  list(REMOVE_ITEM ${sources} ${common_sources})
  list(APPEND ${sources} $<TARGET_OBJECTS:switchyard_objects>)
endforeach()

set(libraries "")
switchyard_library(OpenCL_optional Optional STATIC optional)
set(optional_header_folder "${PROJECT_SOURCE_DIR}/loader/optional/include")
target_include_directories(OpenCL_optional INTERFACE "$<BUILD_INTERFACE:${optional_header_folder}>")

if(NOT OPENCL_ICD_LOADER_BUILD_SHARED_LIBS)
  switchyard_library(OpenCL OpenCL STATIC static)
  add_library(OpenCL::Static ALIAS OpenCL)
else()
  switchyard_library(OpenCL_static Static STATIC static)
  # With Microsoft's tools, OpenCL.lib is the import library.
  if(NOT MSVC)
    set_target_properties(OpenCL_static PROPERTIES OUTPUT_NAME OpenCL)
  endif()

  switchyard_library(OpenCL OpenCL SHARED shared)
  target_link_options(OpenCL PRIVATE ${shared_link_options})
  if(WIN32)
    set_target_properties(OpenCL PROPERTIES PREFIX "")
  elseif(NOT ANDROID)
    set_target_properties(OpenCL PROPERTIES VERSION 1.0.0 SOVERSION 1 MACOSX_RPATH ON)
  endif()

  # The DLL exports plain names, but 32-bit programs ask for names such as clFlush@4. The import
  # library that MinGW's linker writes does not have those.
  if(MINGW AND CMAKE_SIZEOF_VOID_P EQUAL 4)
    if(NOT CMAKE_DLLTOOL)
      message(FATAL_ERROR "The 32-bit OpenCL.dll needs dlltool. Name that program in CMAKE_DLLTOOL.")
    endif()
    add_custom_command(TARGET OpenCL POST_BUILD VERBATIM
      COMMAND "${CMAKE_DLLTOOL}" -m i386 -k -d "${PROJECT_SOURCE_DIR}/loader/abi/OpenCL_stdcall.def"
        -l $<TARGET_LINKER_FILE:OpenCL>)
  endif()
endif()

# A parent project can export a target from its build folder only if all that it links is exported too.
export(TARGETS ${libraries} ${headers_target} NAMESPACE OpenCL:: FILE OpenCLICDLoaderTargets.cmake)
