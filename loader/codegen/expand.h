// These functions fill in text templates from the registry. The emit_*.cc files build their output
// with them.

#ifndef SWITCHYARD_LOADER_CODEGEN_EXPAND_H_
#define SWITCHYARD_LOADER_CODEGEN_EXPAND_H_

#include <functional>
#include <string>
#include <string_view>

#include "loader/codegen/model.h"

namespace switchyard::codegen {

// The first line of each source file.
inline constexpr char kGeneratedNotice[] =
    "// Generated from loader/abi/registry.txt. Do not edit.\n";

// Fills in $name, $result, $parameters, $arguments, $slot, $major and $minor, and:
//   $handle    the first argument
//   $errcode   errcode_ret, or nullptr for a function with none
std::string Expand(std::string_view pattern, const Function& function);

// Joins what `emit` gives for each function. Code for a Windows-only function is compiled only
// on Windows, so that every platform shares the same generated files.
std::string ForEach(const Registry& registry,
                    const std::function<std::string(const Function&)>& emit);

std::string ExpandEach(const Registry& registry, std::string_view pattern);

// A whole C++ file: the notice, `preamble`, then `body` inside `name_space`.
std::string CxxFile(std::string_view preamble, std::string_view name_space, std::string_view body);

// The initializer of a DispatchTable that holds the functions of `name_space`.
std::string TableOf(const Registry& registry, std::string_view name_space);

// A whole C++ file that defines the dispatch table `table`. `functions` must define one function
// for each entry.
std::string TableFile(const Registry& registry, std::string_view header,
                      std::string_view name_space, std::string_view table,
                      std::string_view functions);

}  // namespace switchyard::codegen

#endif  // SWITCHYARD_LOADER_CODEGEN_EXPAND_H_
