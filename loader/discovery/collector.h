// Collector gathers the candidates for loading, either drivers or layers, from folders, manifests
// (.icd and .lay files) and lists of libraries.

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

  // Adds the manifests in a folder. If `path` cannot be listed as a folder, returns the error and
  // does not record `path` as a search location.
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
