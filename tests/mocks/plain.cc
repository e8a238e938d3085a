// A library that has nothing to do with OpenCL.

extern "C" [[gnu::visibility("default")]] int Plain() { return 0; }
