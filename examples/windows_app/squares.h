// The interface of squares.dll.

#ifndef WINDOWS_APP_SQUARES_H_
#define WINDOWS_APP_SQUARES_H_

#include <string>
#include <vector>

// Squares each number on a GPU, or else on any OpenCL device. If there is none, or it fails, plain
// C++ does the work. Sets `worker` to the device's name, or to "plain C++".
extern "C" void Square(std::vector<int>& numbers, std::string& worker);

#endif  // WINDOWS_APP_SQUARES_H_
