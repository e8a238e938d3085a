# Switchyard @VERSION@. Paths start from this file, so the prefix can be moved.
if(TARGET OpenCL::OpenCL)
  return()
endif()

get_filename_component(_switchyard "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(OpenCL::OpenCL SHARED IMPORTED)
add_library(OpenCL::Static STATIC IMPORTED)
add_library(OpenCL::Optional STATIC IMPORTED)
set_target_properties(OpenCL::OpenCL OpenCL::Static OpenCL::Optional PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${_switchyard}/include")
set_target_properties(OpenCL::Static PROPERTIES
  IMPORTED_LOCATION "${_switchyard}/lib/libOpenCL.a"
  INTERFACE_LINK_LIBRARIES "@PRIVATE_LIBS@")
set_target_properties(OpenCL::Optional PROPERTIES
  IMPORTED_LOCATION "${_switchyard}/lib/libOpenCL_optional.a"
  INTERFACE_LINK_LIBRARIES "${CMAKE_DL_LIBS}")

if(WIN32)
  set_target_properties(OpenCL::OpenCL PROPERTIES
    IMPORTED_LOCATION "${_switchyard}/bin/OpenCL.dll"
    IMPORTED_IMPLIB "${_switchyard}/lib/OpenCL.lib")
else()
  set_target_properties(OpenCL::OpenCL PROPERTIES
    IMPORTED_LOCATION "${_switchyard}/lib/libOpenCL.so.1.0.0"
    IMPORTED_SONAME libOpenCL.so.1)
endif()

unset(_switchyard)
