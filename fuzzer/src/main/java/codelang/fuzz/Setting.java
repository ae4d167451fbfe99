package codelang.fuzz;

import codelang.oracle.Pusher;

/**
 * What all programs of a batch have in common. Each of these changes how the compiler treats a
 * whole source, so most batches have few of them.
 *
 * @param looping the percentage of programs with loops. Where most of a source is cold, the
 *     optimiser infers only the hot part again.
 * @param traced whether there is a Trace handler, which keeps each particle past its emit
 */
record Setting(
    Placement placement,
    Dispatch dispatch,
    Pushes pushes,
    RunTimeLinks runTimeLinks,
    boolean traced,
    int looping) {

  /** Where the handlers are, as seen from the executable. */
  enum Placement {
    EXECUTABLE,
    SHARED_LIBRARY,
    STATIC_LIBRARY,
    /** In a shared library that is linked at run time. */
    GUEST
  }

  /** Which module pushes particles to the handlers. */
  enum Pushes {
    NONE,
    /** A C file, which for all the compiler knows may push anything. */
    NATIVE,
    /** A bundled module, which has a contract. */
    TIMER
  }

  /** What the paths of links in bodies look like. */
  enum RunTimeLinks {
    NONE,
    ENDING_IN_A_LITERAL,
    COMPUTED
  }

  static final Setting PLAIN =
      new Setting(
          Placement.EXECUTABLE, Dispatch.LITERAL, Pushes.NONE, RunTimeLinks.NONE, false, 100);

  private static final String COMMON =
      """
      link "console" as term
      link "env" as env
      link "math" as math
      link "arrays" as arrays
      link "objects" as objects
      link "strings" as strings
      link "json" as json
      link "bytes" as bytes
      %s
      """
          .formatted(Literals.DEFINE_INFINITY);

  private static final String CHOOSE =
      "emit Get { name = \"CASE\", default = 0 } to env get { value as chosen }\n";

  private static final String OPEN_GUEST =
      """
      %1$s = null
      Open =>
          link "%2$s" as opened
          %1$s = opened
      emit Open to this
      """
          .formatted(Library.NAME, Library.SHARED.artifact());

  private static final String TRACE =
      """
      Trace { root } =>
          if root.class ≠ "Print", emit Print { value = "$root.from $root.particle" } to term
      """;

  static Setting draw(Dice dice) {
    Placement placement =
        dice.<Placement>choice()
            .or(14, () -> Placement.EXECUTABLE)
            .or(3, () -> Placement.SHARED_LIBRARY)
            .or(2, () -> Placement.STATIC_LIBRARY)
            .or(1, () -> Placement.GUEST)
            .get();
    boolean executable = placement == Placement.EXECUTABLE;
    return new Setting(
        placement,
        dice.percent(75)
            ? Dispatch.LITERAL
            : dice.percent(60) ? Dispatch.AMONG_LITERALS : Dispatch.COMPUTED,
        executable && dice.percent(30)
            ? dice.percent(60) ? Pushes.NATIVE : Pushes.TIMER
            : Pushes.NONE,
        dice.percent(85)
            ? RunTimeLinks.NONE
            : dice.percent(85) ? RunTimeLinks.ENDING_IN_A_LITERAL : RunTimeLinks.COMPUTED,
        executable && dice.percent(8),
        dice.percent(85) ? 100 : 15);
  }

  /** The file that the programs' handlers and shared variables belong to. */
  String home() {
    return switch (placement) {
      case EXECUTABLE -> Bundle.MAIN;
      case SHARED_LIBRARY, GUEST -> Library.SHARED.source();
      case STATIC_LIBRARY -> Library.STATIC.source();
    };
  }

  /** What stands before the first program. It has no blank line. */
  String prelude() {
    String pusher =
        switch (pushes) {
          case NONE -> "";
          case NATIVE -> "link \"" + Pusher.FILE + "\" as pusher\n";
          case TIMER -> "link \"timer\" as timer\n";
        };
    String main = COMMON + CHOOSE + pusher + (traced ? TRACE : "");
    if (placement == Placement.EXECUTABLE) {
      return main;
    }
    String link =
        placement == Placement.GUEST
            ? OPEN_GUEST
            : "link \"%1$s\" as %1$s\n".formatted(Library.NAME);
    return main
        + link
        + Bundle.SWITCH
        + home()
        + "\n"
        + COMMON
        + Bundle.SWITCH
        + Bundle.MAIN
        + "\n";
  }
}
