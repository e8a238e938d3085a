// Manages a file that the user has named for a run's results. It may be a pipe or a device.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_OUTPUT_FILE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_OUTPUT_FILE_H_

#include <optional>

#include "loader/os/open_file.h"
#include "nlohmann/json_fwd.hpp"
#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

// An existing file is not changed until Begin is called. If Begin is never called, a file that the
// constructor created is removed again.
class OutputFile {
 public:
  // Throws OwnFailure if the file cannot be written, so that the user learns of the problem before
  // the program runs. `pattern` may have the placeholders of trace::ExpandFileName.
  explicit OutputFile(std::string pattern);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() { Discard(); }

  // Empties the file and returns it. `process` is the program's id, for %p.
  const os::File& Begin(uint32_t process);

  // Calls Begin, and writes `json` as the file's content. A failed write only prints a message.
  void WriteJson(uint32_t process, const nlohmann::ordered_json& json);

  const std::string& path() const { return path_; }

 private:
  std::string PathFor(uint32_t process) const;
  void Open(const std::string& path);
  void Discard();

  std::string pattern_;
  std::string path_;
  std::optional<os::File> file_;
  bool removes_if_unused_ = false;
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_OUTPUT_FILE_H_
