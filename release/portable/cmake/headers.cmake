# The headers that the libraries' users get. Switchyard's own code always has those in include/.
#
# Declares OpenCL::Headers unless it exists, and sets uses_own_headers. If this file declares the target, it also sets
# headers_target and header_folders.

set(own_headers "${PROJECT_SOURCE_DIR}/include")
set(uses_own_headers OFF)
set(headers_target "")

if(TARGET OpenCL::Headers)
  return()
endif()

if(OPENCL_ICD_LOADER_HEADERS_DIR AND EXISTS "${OPENCL_ICD_LOADER_HEADERS_DIR}/CL/cl.h")
  get_filename_component(header_folders "${OPENCL_ICD_LOADER_HEADERS_DIR}" ABSOLUTE)
else()
  set(uses_own_headers ON)
  set(header_folders "${own_headers}")
endif()

# On Apple's systems opencl.hpp includes <OpenCL/opencl.h>, which would be the framework's OpenCL 1.2.
if(APPLE AND uses_own_headers)
  file(GLOB names RELATIVE "${own_headers}/CL" "${own_headers}/CL/*.h")
  foreach(name IN LISTS names)
    file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/include/OpenCL/${name}" CONTENT "#include <CL/${name}>\n")
  endforeach()
  list(APPEND header_folders "${PROJECT_BINARY_DIR}/include")
endif()

# The project OpenCL-Headers does nothing if a target called Headers exists, so it may still be added later.
if(uses_own_headers AND NOT TARGET Headers)
  set(headers_target Headers)
else()
  set(headers_target OpenCLHeaders)
endif()
add_library(${headers_target} INTERFACE)
add_library(OpenCL::Headers ALIAS ${headers_target})
set_target_properties(${headers_target} PROPERTIES EXPORT_NAME Headers)
foreach(folder IN LISTS header_folders)
  if(uses_own_headers)
    # SYSTEM also puts our opencl.hpp after any that the project has chosen.
    target_include_directories(${headers_target} SYSTEM INTERFACE "$<BUILD_INTERFACE:${folder}>")
  else()
    target_include_directories(${headers_target} INTERFACE "$<BUILD_INTERFACE:${folder}>")
  endif()
endforeach()
