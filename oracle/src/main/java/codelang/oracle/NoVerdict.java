package codelang.oracle;

/**
 * The interpreter cannot say what a program does: it costs too much, uses a module that is not
 * modelled, or shows something that the language leaves open.
 */
public final class NoVerdict extends RuntimeException {
  NoVerdict(String reason) {
    super(reason, null, false, false);
  }
}
