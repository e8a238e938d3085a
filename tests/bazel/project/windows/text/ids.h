#define GREETING_ID 7
