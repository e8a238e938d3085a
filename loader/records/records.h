// Records on disk. They are hints: one that is damaged, foreign or of another version reads as
// none, and one that cannot be written is done without.
//
// A record is a file called KIND-KEY. It holds fields that each end in a NUL: the format's name,
// a digest of all that follows, and then the caller's own.

#ifndef SWITCHYARD_LOADER_RECORDS_RECORDS_H_
#define SWITCHYARD_LOADER_RECORDS_RECORDS_H_

#include <initializer_list>
#include <string_view>

#include "loader/base/text.h"
#include "loader/base/vector.h"

namespace switchyard {

// Hexadecimal digits. It tells changes and damage, and is no defence against an attacker.
inline constexpr size_t kDigestSize = 16;
Text DigestOf(std::string_view bytes);

void AppendFields(std::initializer_list<Piece> fields, Text& text);

// The bytes of a record. `format` names its kind and version.
Text SealRecord(const char* format, std::string_view fields);

// Gives back the fields. False if the bytes are not a whole record of that format.
bool UnsealRecord(const char* format, std::string_view bytes, std::string_view& fields);

// The records of one kind in one folder.
class RecordStore {
 public:
  // `kind` ends in a dash.
  RecordStore(Text folder, const char* kind) : folder_(std::move(folder)), kind_(kind) {}

  // The keys of those that are there. None, if the folder is not this user's alone.
  Vector<Text> Keys() const;

  Text PathOf(std::string_view key) const;

  // Empty if there is no such record.
  Text Read(std::string_view key, const char* format) const;

  // Readers see the old record or the new. Past the limit, others of its kind make room.
  bool Write(std::string_view key, const char* format, const Text& fields) const;

  void Remove(std::string_view key) const;

  // Removes records until one more would be within the limit.
  void MakeRoom() const;

 private:
  Text folder_;
  const char* kind_;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_RECORDS_RECORDS_H_
