// Where the record of an eager start is kept, and everything that it depends on.

#ifndef SWITCHYARD_LOADER_ON_DEMAND_RECORD_H_
#define SWITCHYARD_LOADER_ON_DEMAND_RECORD_H_

#include "loader/discovery/discovery.h"
#include "loader/records/records.h"
#include "loader/settings/settings.h"

namespace switchyard::on_demand {

// A record is named after a digest of its circumstances, so one that is there matches.
class Record {
 public:
  // It stays unusable unless this user can keep records and the circumstances can be known.
  void Locate(const Settings& settings, const Text& loader_path, const Search& drivers);

  bool usable() const { return !key_.empty(); }
  Text path() const { return store_.PathOf(key_); }

  // Empty if there is none.
  Text Read() const;

  // It does nothing if `drivers`, now with their outcomes, might fare better next time.
  void Write(const Text& content, const Search& drivers) const;

  // For cldoctor too, whose user may have mended something that no record depends on.
  static void RemoveAll();

 private:
  static constexpr char kKind[] = "platforms-";

  RecordStore store_ = {{}, kKind};
  Text key_;
};

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_RECORD_H_
