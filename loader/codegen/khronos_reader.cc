// This file reads a Khronos cl.xml and updates the registry from it. It reports an error if
// registry.txt lacks a function that the loader must route.

#include "loader/codegen/khronos_reader.h"

#include <map>
#include <set>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "pugixml.hpp"

namespace switchyard::codegen {
namespace {

// An element's C text, without the markup around types and names.
std::string TextOf(const pugi::xml_node& element) {
  std::string text;
  for (const pugi::xml_node& child : element.children()) {
    absl::StrAppend(&text, child.type() == pugi::node_pcdata ? child.value() : child.child_value(),
                    " ");
  }
  return text;
}

// Returns cl_ulong, cl_long and every typedef of them. One pass is enough, because cl.xml puts each
// typedef after the type that it refers to.
std::set<std::string> WideTypes(const pugi::xml_node& root) {
  std::set<std::string> wide = {"cl_long", "cl_ulong"};
  for (const pugi::xml_node& type : root.child("types").children("type")) {
    if (wide.contains(type.child_value("type")) && !absl::StrContains(TextOf(type), "*")) {
      wide.insert(type.child_value("name"));
    }
  }
  return wide;
}

std::map<std::string, Version> CoreVersions(const pugi::xml_node& root) {
  std::map<std::string, Version> versions;
  for (const pugi::xpath_node& found : root.select_nodes("feature/require/command")) {
    const pugi::xml_node feature = found.node().parent().parent();
    versions.emplace(found.node().attribute("name").value(),
                     ParseVersion(feature.attribute("number").value()));
  }
  return versions;
}

void ApplySignature(const pugi::xml_node& command, Function& function) {
  function.result = ParseParameter(TextOf(command.child("proto"))).type;
  function.parameters.clear();
  for (const pugi::xml_node& parameter : command.children("param")) {
    function.parameters.push_back(ParseParameter(TextOf(parameter)));
  }
}

void ApplyExtensionVersion(const pugi::xml_node& command, Function& function) {
  const std::string suffix = command.attribute("suffix").value();
  // The suffix of a deprecated function gives the version that deprecated it, not the version that
  // introduced it.
  if (absl::EndsWith(suffix, "_DEPRECATED")) return;
  function.since =
      ParseVersion(absl::StrReplaceAll(suffix, {{"CL_API_SUFFIX__VERSION_", ""}, {"_", "."}}));
}

bool MentionsPlatform(const pugi::xml_node& command) {
  for (const pugi::xml_node& parameter : command.children("param")) {
    const std::string type = parameter.child_value("type");
    if (type == "cl_platform_id" || type == "cl_context_properties") return true;
  }
  return false;
}

// `commands` are the functions that have no entry in the dispatch table. Each of them that takes a
// platform must be listed as `slotless` in registry.txt. Otherwise the function would get no
// wrapper, and could pass a driver the loader's stand-in handle in place of the driver's own.
void ApplySlotless(std::map<std::string, pugi::xml_node> commands, const pugi::xml_node& root,
                   Registry& registry) {
  for (Function& function : registry.slotless) {
    const auto command = commands.extract(function.name);
    if (command.empty() && function.unregistered) continue;
    if (command.empty()) throw RegistryError(absl::StrCat("it lacks ", function.name));
    ApplySignature(command.mapped(), function);
  }
  for (const auto& [name, command] : commands) {
    // Only a loader calls the clIcd functions.
    if (MentionsPlatform(command) && !absl::StartsWith(name, "clIcd"))
      throw RegistryError(absl::StrCat(name, " takes a platform, but has no slotless entry"));
  }
  for (const std::string& type : registry.enum_types) {
    const std::string query = absl::StrCat("types/type[name='", type, "' and type='cl_uint']");
    if (!root.select_node(query.c_str())) throw RegistryError(type + " is not a cl_uint");
  }
}

}  // namespace

void ApplyKhronosRegistry(std::string_view xml, Registry& registry) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(xml.data(), xml.size());
  if (!parsed)
    throw RegistryError(absl::StrCat("byte ", parsed.offset, ": ", parsed.description()));
  const pugi::xml_node root = document.child("registry");

  std::map<std::string, pugi::xml_node> commands;
  for (const pugi::xml_node& command : root.child("commands").children("command")) {
    commands[command.child("proto").child_value("name")] = command;
  }
  std::map<std::string, Version> core_without_slot = CoreVersions(root);
  for (Function& function : registry.functions) {
    const auto command = commands.extract(function.name);
    if (command.empty()) throw RegistryError(absl::StrCat("it lacks ", function.name));
    ApplySignature(command.mapped(), function);
    const auto core = core_without_slot.extract(function.name);
    function.extension = core.empty();
    if (core.empty()) {
      ApplyExtensionVersion(command.mapped(), function);
    } else {
      function.since = core.mapped();
    }
  }
  if (!core_without_slot.empty()) {
    const auto name = [](std::string* out, const auto& entry) { *out += entry.first; };
    throw RegistryError(absl::StrCat("the project's registry lacks these core commands: ",
                                     absl::StrJoin(core_without_slot, ", ", name)));
  }
  ApplySlotless(std::move(commands), root, registry);
  registry.wide_types = WideTypes(root);
}

}  // namespace switchyard::codegen
