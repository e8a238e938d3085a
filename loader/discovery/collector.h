// Gathers candidates from folders, files and lists, for drivers and layers alike.

#ifndef SWITCHYARD_LOADER_DISCOVERY_COLLECTOR_H_
#define SWITCHYARD_LOADER_DISCOVERY_COLLECTOR_H_

#include <string_view>

#include "loader/discovery/discovery.h"
#include "loader/os/sources.h"

namespace switchyard {

class Collector final : public os::SourceSink {
 public:
  // `ending` is ".icd" or ".lay".
  Collector(std::string_view ending, Search& search) : ending_(ending), search_(search) {}

  void AddFolder(const Text& path) override;
  void AddLibrary(std::string_view source, std::string_view library) override;
  void AddPlace(std::string_view name, os::FileResult result, size_t found) override;

  // Adds the manifests in a folder. Adds nothing, not even the place, if `path` is no folder.
  os::FileResult TryFolder(const Text& path);

  void AddManifest(Text path, bool is_fallback = false);
  bool IsManifestName(std::string_view name) const;

 private:
  void Add(Candidate candidate);

  std::string_view ending_;
  Search& search_;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DISCOVERY_COLLECTOR_H_
