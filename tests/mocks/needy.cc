// A library that cannot load without the library of plain.cc.

extern "C" int Plain();

extern "C" [[gnu::visibility("default")]] int Needy() { return Plain(); }
