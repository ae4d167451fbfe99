#define CURRENCY "EUR"
