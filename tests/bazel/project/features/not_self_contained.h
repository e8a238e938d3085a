Undeclared Function(void);
