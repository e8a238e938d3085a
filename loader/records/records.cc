#include "loader/records/records.h"

#include "loader/base/limits.h"
#include "loader/base/strings.h"
#include "loader/os/files.h"
#include "loader/os/process.h"
#include "loader/os/records.h"

namespace switchyard {

// FNV-1a.
Text DigestOf(std::string_view bytes) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001B3;
  Text digits;
  for (size_t count = 0; count < sizeof(hash); ++count, hash >>= 8) {
    AppendHexByte(static_cast<char>(hash), digits);
  }
  return digits;
}

void AppendFields(std::initializer_list<Piece> fields, Text& text) {
  for (const Piece& field : fields) {
    field.AppendTo(text);
    text.Append({"\0", 1});
  }
}

Text SealRecord(const char* format, std::string_view fields) {
  Text bytes;
  AppendFields({format, DigestOf(fields)}, bytes);
  bytes.Append(fields);
  return bytes;
}

bool UnsealRecord(const char* format, std::string_view bytes, std::string_view& fields) {
  if (TakeUntil(bytes, '\0') != format) return false;
  const std::string_view digest = TakeUntil(bytes, '\0');
  fields = bytes;
  return !digest.empty() && digest == DigestOf(fields).view();
}

Vector<Text> RecordStore::Keys() const {
  struct Listing {
    std::string_view kind;
    Vector<Text> keys;
  } listing = {kind_};
  const auto add = [](std::string_view name, void* context) {
    auto& [kind, keys] = *static_cast<Listing*>(context);
    // More than this can only be marks of killed processes. The next start clears more of them.
    if (!StartsWith(name, kind) || keys.size() == 16 * kMaxRecords) return;
    Text key(Tail(name, kind.size()));
    if (!key.empty()) keys.Append(std::move(key));
  };
  if (os::IsOwnFolder(folder_)) os::ListFolder(folder_.c_str(), add, &listing);
  return std::move(listing.keys);
}

Text RecordStore::PathOf(std::string_view key) const {
  if (folder_.empty()) return {};
  Text path = os::JoinPath(folder_, kind_);
  path.Append(key);
  return path;
}

Text RecordStore::Read(std::string_view key, const char* format) const {
  Text bytes;
  os::ReadFile(PathOf(key).c_str(), kMaxRecordBytes, bytes);
  std::string_view fields;
  if (!UnsealRecord(format, bytes, fields)) return {};
  bytes.Keep(fields);
  return bytes;
}

bool RecordStore::Write(std::string_view key, const char* format, const Text& fields) const {
  const Text bytes = SealRecord(format, fields);
  if (fields.failed() || bytes.empty() || bytes.size() > kMaxRecordBytes ||
      !os::MakeOwnFolder(folder_, os::Parents::kAreMade)) {
    return false;
  }
  MakeRoom();
  // If we die before the rename, the draft counts as a damaged record, and goes as one.
  Text draft = PathOf(key);
  draft.AppendFormat(".{}", {os::ProcessId()});
  const bool is_written = os::WriteNewFile(draft, bytes) && os::RenameFile(draft, PathOf(key));
  if (!is_written) os::RemoveFile(draft);
  return is_written;
}

void RecordStore::Remove(std::string_view key) const { os::RemoveFile(PathOf(key)); }

void RecordStore::MakeRoom() const {
  for (Vector<Text> keys = Keys(); keys.size() >= kMaxRecords; keys.RemoveLast()) {
    Remove(keys.back());
  }
}

}  // namespace switchyard
