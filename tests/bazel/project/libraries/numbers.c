MARKED int One(void) { return 1; }
int Two(void) { return 2; }
int Three(void) { return 3; }
