// Text for a terminal. Every cell is escaped, whoever wrote it.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_TABLE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_TABLE_H_

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "loader/base/text.h"
#include "loader/base/vector.h"

namespace switchyard::doctor {

// The values are ANSI's.
enum class Style : uint8_t {
  kPlain = 0,
  kBold = 1,
  kDim = 2,
  kRed = 31,
  kGreen = 32,
  kYellow = 33
};

struct Cell {
  Piece text;
  Style style = Style::kPlain;
};

class Table {
 public:
  void AddRow(std::initializer_list<Cell> cells);

  // Columns are two blanks apart. Nothing is written for a table with no rows, not even `title`.
  void AppendTo(Text& out, bool colour, const char* title = nullptr) const;

 private:
  struct Entry {
    Text text;
    Style style;
    size_t width;
  };

  Vector<Vector<Entry>> rows_;
  Vector<size_t> widths_;
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TABLE_H_
