const char* StampedTarget() { return G3_TARGET_NAME; }
