# Installs the files that developers get in a release: libraries, headers, and CMake and pkg-config packages
# that use relative paths. The variables in capitals fill in the files in cmake/templates.

include(GNUInstallDirs)

get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)

# switchyard_route(VARIABLE FROM TO): the relative path between two folders. Each is absolute, or
# starts from the prefix.
function(switchyard_route variable from to)
  get_filename_component(from "${from}" ABSOLUTE BASE_DIR "${prefix}")
  get_filename_component(to "${to}" ABSOLUTE BASE_DIR "${prefix}")
  file(RELATIVE_PATH route "${from}" "${to}")
  string(REGEX REPLACE "/$" "" route "${route}")
  if(route STREQUAL "")
    set(route .)
  endif()
  set(${variable} "${route}" PARENT_SCOPE)
endfunction()

function(switchyard_install_template template file folder)
  configure_file("cmake/templates/${template}.in" "packages/${file}" @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/packages/${file}" DESTINATION "${folder}" COMPONENT dev)
endfunction()

function(switchyard_install_package name cmake_folder)
  switchyard_install_template(${name}Config.cmake ${name}/${name}Config.cmake "${cmake_folder}/${name}")
  switchyard_install_template(ConfigVersion.cmake ${name}/${name}ConfigVersion.cmake "${cmake_folder}/${name}")
endfunction()

set(headers_cmake_folder "${CMAKE_INSTALL_DATADIR}/cmake")
set(loader_cmake_folder "${headers_cmake_folder}")
if(SWITCHYARD_INSTALL_CMAKEDIR)
  set(loader_cmake_folder "${SWITCHYARD_INSTALL_CMAKEDIR}")
endif()
set(pkgconfig_folder "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

set(VERSION ${PROJECT_VERSION})
switchyard_route(BIN . "${CMAKE_INSTALL_BINDIR}")
switchyard_route(INCLUDE . "${CMAKE_INSTALL_INCLUDEDIR}")
switchyard_route(LIB . "${CMAKE_INSTALL_LIBDIR}")
switchyard_route(HEADERS_CMAKE . "${headers_cmake_folder}")
switchyard_route(HEADERS_CMAKE_TO_PREFIX "${headers_cmake_folder}/PACKAGE" .)
switchyard_route(CMAKE_TO_PREFIX "${loader_cmake_folder}/PACKAGE" .)
switchyard_route(PKGCONFIG_TO_PREFIX "${pkgconfig_folder}" .)

set(SYSTEM_LIBRARIES "${static_system_libraries}")
list(TRANSFORM static_system_libraries PREPEND -l OUTPUT_VARIABLE SYSTEM_LINK_FLAGS)
list(JOIN SYSTEM_LINK_FLAGS " " SYSTEM_LINK_FLAGS)

set(IMPORT_FILE "${CMAKE_IMPORT_LIBRARY_PREFIX}OpenCL${CMAKE_IMPORT_LIBRARY_SUFFIX}")
set(MSVC_STATIC_FILE OpenCL_static.lib)
set(SONAME "")
if(NOT OPENCL_ICD_LOADER_BUILD_SHARED_LIBS)
  set(SHARED_FILE "")
  set(MSVC_STATIC_FILE OpenCL.lib)
elseif(WIN32)
  set(SHARED_FILE OpenCL.dll)
elseif(APPLE)
  set(SHARED_FILE libOpenCL.1.0.0.dylib)
  set(SONAME @rpath/libOpenCL.1.dylib)
elseif(ANDROID)
  set(SHARED_FILE libOpenCL.so)
  set(SONAME libOpenCL.so)
else()
  set(SHARED_FILE libOpenCL.so.1.0.0)
  set(SONAME libOpenCL.so.1)
endif()

# A parent project builds, and so installs, only the libraries that it links.
set(if_built OPTIONAL)
if(is_top_level)
  set(if_built "")
endif()
install(TARGETS ${libraries} ${headers_target} EXPORT switchyard
  RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}" COMPONENT runtime ${if_built}
  LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}" COMPONENT runtime NAMELINK_COMPONENT dev ${if_built}
  ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}" COMPONENT dev ${if_built})

# A parent project may export a target that links to ours. CMake then needs this rule, to learn our
# targets' installed names. The file itself is left out, since the packages below define them.
if(NOT is_top_level)
  install(EXPORT switchyard NAMESPACE OpenCL:: DESTINATION "${loader_cmake_folder}/OpenCLICDLoader"
    COMPONENT switchyard_unused EXCLUDE_FROM_ALL)
endif()

set(OPENCL_VERSION ${loader_opencl_version})
set(POINTER_BYTES ${CMAKE_SIZEOF_VOID_P})
switchyard_install_package(OpenCLICDLoader "${loader_cmake_folder}")
switchyard_install_template(OpenCL.pc OpenCL.pc "${pkgconfig_folder}")
install(DIRECTORY "${optional_header_folder}/" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}" COMPONENT dev)
install(FILES LICENSE NOTICE DESTINATION "${CMAKE_INSTALL_DATADIR}/licenses/switchyard" COMPONENT runtime)

# A project with headers of its own installs those itself.
if(uses_own_headers)
  switchyard_install_package(OpenCL "${loader_cmake_folder}")
  set(OPENCL_VERSION ${headers_opencl_version})
  set(POINTER_BYTES "")
  switchyard_install_package(OpenCLHeaders "${headers_cmake_folder}")
  switchyard_install_package(OpenCLHeadersCpp "${headers_cmake_folder}")
  switchyard_install_template(OpenCL-Headers.pc OpenCL-Headers.pc "${pkgconfig_folder}")
  foreach(folder IN LISTS header_folders)
    install(DIRECTORY "${folder}/" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}" COMPONENT dev)
  endforeach()
endif()
