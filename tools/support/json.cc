#include "tools/support/json.h"

#include "loader/base/strings.h"

namespace switchyard {

void AppendJsonString(std::string_view text, Text& out) {
  out.Append("\"");
  while (!text.empty()) {
    const char first = *text.data();
    const size_t size = PrintableCharacterSize(text);
    if (first == '"' || first == '\\') out.Append("\\");
    if (size != 0) {
      out.Append(Head(text, size));
    } else if (static_cast<unsigned char>(first) < 0x80) {
      out.Append("\\u00");
      AppendHexByte(first, out);
    } else {
      out.Append("\\ufffd");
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
