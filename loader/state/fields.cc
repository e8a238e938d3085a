// This file writes the fields of the loader's state files, and computes the checksum that shows
// whether such a file is damaged.

#include "loader/state/fields.h"

#include "loader/base/strings.h"

namespace switchyard {

namespace {

constexpr char kDigits[] = "0123456789abcdef";

}  // namespace

void AppendFields(std::initializer_list<Piece> fields, Text& text) {
  for (const Piece& field : fields) {
    field.AppendTo(text);
    text.Append({"\0", 1});
  }
}

// FNV-1a.
uint64_t HashOf(std::string_view bytes) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001B3;
  // The caller may add hashes up. Without this step, two similar changes could cancel out.
  hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 32;
}

Text DigestOf(std::string_view bytes) {
  uint64_t hash = HashOf(bytes);
  char digits[2 * sizeof(hash)];
  for (char& digit : digits) {
    digit = kDigits[hash & 0xF];
    hash >>= 4;
  }
  return Text({digits, sizeof(digits)});
}

bool IsDigest(std::string_view text) {
  return text.size() == 2 * sizeof(uint64_t) && text.find_first_not_of(kDigits) == text.npos;
}

Text AddChecksum(const char* format, std::string_view content) {
  Text bytes;
  AppendFields({format, DigestOf(content)}, bytes);
  bytes.Append(content);
  return bytes;
}

bool RemoveChecksum(const char* format, std::string_view bytes, std::string_view& content) {
  if (TakeUntil(bytes, '\0') != format) return false;
  const std::string_view digest = TakeUntil(bytes, '\0');
  content = bytes;
  return !digest.empty() && digest == DigestOf(content).view();
}

}  // namespace switchyard
