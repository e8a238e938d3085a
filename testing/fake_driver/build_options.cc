#include "testing/fake_driver/build_options.h"

#include "loader/base/strings.h"
#include "testing/fake_driver/platforms.h"

namespace switchyard::fake {
namespace {

// Removes and returns the next option, or an empty view if none is left. White space ends an
// option, except between double quotes.
std::string_view TakeOption(std::string_view& options) {
  constexpr std::string_view kBlanks = " \t\r\n";
  options = Tail(options, options.find_first_not_of(kBlanks));
  size_t size = 0;
  for (bool is_quoted = false; size < options.size(); ++size) {
    if (options[size] == '"') is_quoted = !is_quoted;
    if (!is_quoted && kBlanks.find(options[size]) != kBlanks.npos) break;
  }
  return Head(std::exchange(options, Tail(options, size)), size);
}

std::string_view Unquoted(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && StartsWith(text, "\"") && EndsWith(text, "\"");
  return is_quoted ? Tail(Head(text, text.size() - 1), 1) : text;
}

unsigned AsMacroValue(cl_version version) {
  return 100 * CL_VERSION_MAJOR(version) + 10 * CL_VERSION_MINOR(version);
}

}  // namespace

bool HasOption(std::string_view options, std::string_view wanted) {
  while (!options.empty()) {
    if (TakeOption(options) == wanted) return true;
  }
  return false;
}

unsigned LanguageVersion(cl_device_id device, std::string_view options) {
  unsigned version = std::min(AsMacroValue(device->version), 120U);
  while (!options.empty()) {
    std::string_view option = TakeOption(options);
    if (TakeUntil(option, '=') != "-cl-std" || !EqualsIgnoringCase(Head(option, 2), "CL")) continue;
    option = Tail(option, 2);
    unsigned major = 0;
    unsigned minor = 0;
    if (ParseNumber(TakeUntil(option, '.'), major) && ParseNumber(option, minor))
      version = 100 * major + 10 * minor;
  }
  return version;
}

Text PredefinedMacros(cl_device_id device, std::string_view options) {
  Text text;
  const auto define = [&](Piece name, Piece value) {
    text.AppendFormat("#define {} {}\n", {name, value});
  };
  for (const unsigned version : {100, 110, 120, 200, 300})
    text.AppendFormat("#define CL_VERSION_{}_{} {}\n", {version / 100, version / 10 % 10, version});
  define("__OPENCL_VERSION__", AsMacroValue(device->version));
  define("__OPENCL_C_VERSION__", LanguageVersion(device, options));
  define("__kernel_exec(size, type)", "__kernel");
  define("kernel_exec(size, type)", "__kernel");
  if (Supports(device, CL_DEVICE_ENDIAN_LITTLE)) define("__ENDIAN_LITTLE__", 1);
  if (Supports(device, CL_DEVICE_IMAGE_SUPPORT)) define("__IMAGE_SUPPORT__", 1);
  if (HasOption(options, "-cl-fast-relaxed-math")) define("__FAST_RELAXED_MATH__", 1);
  std::string_view extensions = StringOf(device, CL_DEVICE_EXTENSIONS);
  for (std::string_view name; TakeItem(extensions, ' ', name);) define(name, 1);
  for (const auto& feature : ListOf<cl_name_version>(device, CL_DEVICE_OPENCL_C_FEATURES))
    define(feature.name, 1);

  while (!options.empty()) {
    const std::string_view option = Unquoted(TakeOption(options));
    if (!StartsWith(option, "-D")) continue;
    std::string_view macro = Unquoted(option == "-D" ? TakeOption(options) : Tail(option, 2));
    const bool has_value = macro.find('=') != macro.npos;
    const std::string_view name = TakeUntil(macro, '=');
    define(name, has_value ? Unquoted(macro) : "1");
  }
  return text;
}

}  // namespace switchyard::fake
