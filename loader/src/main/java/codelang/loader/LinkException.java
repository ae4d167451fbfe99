package codelang.loader;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/** A refusal to link. The message is complete, and lacks only the position of the statement. */
public sealed class LinkException extends Exception {
  private static final long serialVersionUID = 1L;

  LinkException(String message) {
    super(message);
  }

  LinkException(String message, Throwable cause) {
    super(message, cause);
  }

  static LinkException cannotRead(Path file, IOException cause) {
    return new LinkException("cannot read '" + file + "': " + IoErrors.reason(cause), cause);
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }

  /** The search found nothing, so the reference may be misspelt. */
  public static final class NotFound extends LinkException {
    /** How its message starts. */
    public static final String START = "cannot resolve module ";

    private static final long serialVersionUID = 1L;

    NotFound(String message) {
      super(message);
    }
  }
}
