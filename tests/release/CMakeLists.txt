cmake_minimum_required(VERSION 3.16)
project(list C)

find_package(${PACKAGE} 3.0 REQUIRED)
add_executable(list list.c)
target_link_libraries(list OpenCL::${TARGET})
