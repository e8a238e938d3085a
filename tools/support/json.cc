#include "tools/support/json.h"

#include "loader/base/strings.h"

namespace switchyard {

void AppendJsonString(std::string_view text, Text& out) {
  out.Append("\"");
  while (!text.empty()) {
    const auto [code, size] = FirstCharacter(text);
    if (code == '"' || code == '\\') out.Append("\\");
    if (PrintableCharacterSize(text) != 0) {
      out.Append(Head(text, size));
    } else {
      // Every character that is not printable fits in four digits.
      const uint32_t escaped = size != 0 ? code : 0xFFFD;
      out.Append("\\u");
      AppendHexByte(static_cast<char>(escaped >> 8), out);
      AppendHexByte(static_cast<char>(escaped), out);
    }
    text = Tail(text, std::max(size, size_t{1}));
  }
  out.Append("\"");
}

void JsonWriter::NewLine() {
  text_.Append("\n");
  for (int level = 0; level < depth_; ++level) text_.Append("  ");
}

void JsonWriter::StartValue(const char* key) {
  if (!std::exchange(first_, false)) text_.Append(",");
  if (depth_ != 0) NewLine();
  if (key != nullptr) text_.AppendFormat("\"%\": ", {key});
}

void JsonWriter::Open(char bracket, const char* key) {
  StartValue(key);
  text_.Append({&bracket, 1});
  ++depth_;
  first_ = true;
}

void JsonWriter::Close(char bracket) {
  --depth_;
  if (!std::exchange(first_, false)) NewLine();
  text_.Append({&bracket, 1});
  if (depth_ == 0) NewLine();
}

void JsonWriter::String(const char* key, std::string_view value) {
  StartValue(key);
  AppendJsonString(value, text_);
}

void JsonWriter::Literal(const char* key, Piece value) {
  StartValue(key);
  value.AppendTo(text_);
}

}  // namespace switchyard
