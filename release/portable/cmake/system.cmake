# Picks the generated lists for the target system, and adds what those lists cannot know.
#
# Sets shared_*, static_* and optional_* as cmake/generated has them, and common_options.

if(MSVC)
  set(generated_lists msvc)
elseif(MINGW)
  set(generated_lists mingw)
elseif(WIN32 OR NOT UNIX)
  message(FATAL_ERROR "Switchyard needs a POSIX system, or Windows with cl.exe, clang-cl or MinGW.")
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT ANDROID AND NOT SWITCHYARD_PLAIN_POSIX)
  set(generated_lists linux)
else()
  set(generated_lists posix)
endif()
include(cmake/generated/${generated_lists}.cmake)

# A parent project's flags reach these files too, and may make an error of any warning.
set(common_options -w)

if(MSVC)
  # cl.exe refuses /RTC in an optimised build, and warns of each flag that a later one overrides.
  foreach(build_type "" Debug Release RelWithDebInfo MinSizeRel ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
    foreach(language C CXX)
      string(TOUPPER "CMAKE_${language}_FLAGS_${build_type}" flags)
      string(REGEX REPLACE "_$" "" flags ${flags})
      string(REGEX REPLACE " [-/](RTC[1csu]+|Ob[0-3]|O[12d]|EH[acrs-]+|GR-?|W[0-4])" "" ${flags} " ${${flags}}")
    endforeach()
  endforeach()
  set(CMAKE_MSVC_RUNTIME_CHECKS "")
  list(APPEND shared_link_options /INCREMENTAL:NO)
elseif(MINGW)
  # Turn off the options that would call into a C runtime, since OpenCL.dll has none.
  list(APPEND common_options -fno-stack-protector -fno-lto -U_FORTIFY_SOURCE)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    # Matches the plain names of the .def file with stdcall symbols.
    list(APPEND shared_link_options -Wl,--enable-stdcall-fixup)
  endif()
  # The C compiler assembles the version resource, so toolchain files need not set up another language.
  set(assembly ${shared_sources})
  list(FILTER assembly INCLUDE REGEX "\\.s$")
  set_source_files_properties(${assembly} PROPERTIES LANGUAGE C COMPILE_OPTIONS -xassembler-with-cpp)
elseif(APPLE)
  # The generated options are for ELF. Here the symbols' visibility alone decides the exports.
  set(shared_link_options -Wl,-dead_strip)
elseif(ANDROID)
  # Android before 6.0 cannot read this table, and the NDK knows when to use it.
  list(REMOVE_ITEM shared_link_options -Wl,--hash-style=gnu)
  # Android 15 and later may have pages of this size.
  list(APPEND shared_link_options -Wl,-z,max-page-size=16384)
elseif(CMAKE_SIZEOF_VOID_P EQUAL 4)
  # With 32-bit sizes, stat and readdir fail on large file systems.
  list(APPEND common_options -D_FILE_OFFSET_BITS=64)
endif()

# macOS and FreeBSD have dlopen in their C library.
if(NOT CMAKE_DL_LIBS)
  foreach(library shared static optional)
    list(REMOVE_ITEM ${library}_system_libraries dl)
  endforeach()
endif()
