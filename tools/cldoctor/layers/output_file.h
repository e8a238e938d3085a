// A file that the user has named for a run's results. It may be a pipe or a device.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_OUTPUT_FILE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_OUTPUT_FILE_H_

#include <optional>

#include "loader/os/open_file.h"
#include "nlohmann/json_fwd.hpp"
#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

// Until Begin, a file that was there is untouched. One that was not is removed again.
class OutputFile {
 public:
  // Throws OwnFailure if it cannot be written, so that this is known before the program runs.
  // `pattern` is as for trace::ExpandFileName.
  explicit OutputFile(std::string pattern);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() { Discard(); }

  // Gives the empty file. `process` is the program's id, for %p.
  const os::File& Begin(uint32_t process);

  // Begin, and then this as the whole of it. A failure is only told.
  void WriteJson(uint32_t process, const nlohmann::ordered_json& json);

  const std::string& path() const { return path_; }

 private:
  std::string PathFor(uint32_t process) const;
  void Open(const std::string& path);
  void Discard();

  std::string pattern_;
  std::string path_;
  std::optional<os::File> file_;
  bool is_unwanted_ = false;
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_OUTPUT_FILE_H_
