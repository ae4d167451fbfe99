package codelang.compiler.driver;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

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
    return new Failure("error: cannot " + action + ": " + reason(cause));
  }

  /** Describes a failure whose purpose is not known, by the file that it concerns. */
  public static Failure of(IOException cause) {
    return cause instanceof FileSystemException e
        ? cannot("use '" + e.getFile() + "'", e)
        : new Failure("error: " + reason(cause));
  }

  @Override
  public String getMessage() {
    return text;
  }

  /** Java gives the commonest causes as a class with a bare path for a message. */
  private static String reason(IOException cause) {
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof NoSuchFileException) {
      return "no such file or directory";
    }
    if (cause instanceof FileAlreadyExistsException || cause instanceof NotDirectoryException) {
      return "'" + ((FileSystemException) cause).getFile() + "' is in the way";
    }
    String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return Objects.requireNonNullElse(reason, "input or output failed");
  }
}
