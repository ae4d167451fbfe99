package codelang.oracle;

/** A run-time failure of the program being interpreted. The message is the language's own. */
final class Failure extends RuntimeException {
  private final String message;

  Failure(String message) {
    super(message, null, false, false);
    this.message = message;
  }

  String message() {
    return message;
  }
}
