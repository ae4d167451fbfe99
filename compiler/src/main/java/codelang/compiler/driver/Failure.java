package codelang.compiler.driver;

import codelang.loader.IoErrors;
import java.io.IOException;
import java.nio.file.FileSystemException;

/** Ends a command with status 1. The message is all that the user sees. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String text;

  public Failure(String text) {
    super(text, null, false, false);
    this.text = text;
  }

  /** Says that {@code action}, such as "write 'x'", was not possible, and why. */
  public static Failure cannot(String action, IOException cause) {
    return new Failure("error: cannot " + action + ": " + IoErrors.reason(cause));
  }

  /** Describes a failure whose purpose is not known, by the file that it concerns. */
  public static Failure of(IOException cause) {
    return cause instanceof FileSystemException e
        ? cannot("use '" + e.getFile() + "'", e)
        : new Failure("error: " + IoErrors.reason(cause));
  }

  @Override
  public String getMessage() {
    return text;
  }
}
