int One(void);

int main(void) { return One() == 1 ? 0 : 1; }
