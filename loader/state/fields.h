// This header defines the format of the files that the loader keeps between runs: a series of
// fields that each end in a NUL, optionally with a checksum in front.

#ifndef SWITCHYARD_LOADER_STATE_FIELDS_H_
#define SWITCHYARD_LOADER_STATE_FIELDS_H_

#include <initializer_list>
#include <string_view>

#include "loader/base/text.h"

namespace switchyard {

void AppendFields(std::initializer_list<Piece> fields, Text& text);

// The hash detects changes and accidental damage. It does not protect against an attacker.
uint64_t HashOf(std::string_view bytes);

// The hash as sixteen hexadecimal digits.
Text DigestOf(std::string_view bytes);
bool IsDigest(std::string_view text);

// Puts two fields before the content: `format`, which names a kind of file and its version, and the
// content's digest.
Text AddChecksum(const char* format, std::string_view content);

// Reverses AddChecksum. Returns false if the bytes are damaged or have another format.
bool RemoveChecksum(const char* format, std::string_view bytes, std::string_view& content);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_STATE_FIELDS_H_
