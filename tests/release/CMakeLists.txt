cmake_minimum_required(VERSION 3.16)
project(list C CXX)

# FIND has the arguments of each find_package, with commas for blanks, and LINK has the targets.
foreach(arguments IN LISTS FIND)
  string(REPLACE "," ";" arguments "${arguments}")
  find_package(${arguments} REQUIRED)
endforeach()
add_executable(list ${SOURCE})
target_link_libraries(list PRIVATE ${LINK})
