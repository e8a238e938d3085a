// A library that cannot load without the plain one.

extern "C" int Plain();

extern "C" [[gnu::visibility("default")]] int Needy() { return Plain(); }
