package codelang.harness;

/** The small programs that tests of the tool chain build. */
public final class Programs {
  public static final String CONSOLE = "link \"console\" as term\n";

  /** Prints a line, then waits for one on its input, then prints another. */
  public static final String WAITS =
      CONSOLE + print("\"ready\"") + "emit ReadLine to term\n" + print("\"done\"");

  private Programs() {}

  /** Returns a statement that prints an expression, for a program that starts with CONSOLE. */
  public static String print(String expression) {
    return "emit Print { value = " + expression + " } to term\n";
  }

  /** Returns a whole program that prints this word. */
  public static String saying(String word) {
    return CONSOLE + print("\"" + word + "\"");
  }
}
