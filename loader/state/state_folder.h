// StateFolder is the per-user folder in which the loader keeps files between runs. The files are
// only hints: the loader works without any file that it cannot read or write.
//
// A file's name starts with its kind and a dash. The number of files of each kind is limited.
#ifndef SWITCHYARD_LOADER_STATE_STATE_FOLDER_H_
#define SWITCHYARD_LOADER_STATE_STATE_FOLDER_H_

#include <string_view>

#include "loader/base/text.h"
#include "loader/base/vector.h"

namespace switchyard {

class StateFolder {
 public:
  // Makes an unusable folder, which appears empty and refuses all writes.
  StateFolder() = default;

  // The result is usable only if no other user can write in the folder.
  static StateFolder OpenIfPresent();
  static StateFolder OpenOrMake();

  bool usable() const { return !path_.empty(); }
  Text PathOf(std::string_view name) const;

  // The names that start with `prefix`.
  Vector<Text> List(std::string_view prefix) const;

  // Empty if there is no such file.
  Text Read(std::string_view name) const;

  // Both functions replace a file atomically, so a reader sees either the old or the new content.
  // If a kind of file has reached its limit, the oldest file of that kind is deleted.
  bool Write(std::string_view name, const Text& content) const;
  bool Rename(std::string_view from, std::string_view to) const;

  void Remove(std::string_view name) const;

 private:
  explicit StateFolder(Text path) : path_(std::move(path)) {}
  void MakeRoomFor(std::string_view name) const;

  Text path_;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_STATE_STATE_FOLDER_H_
