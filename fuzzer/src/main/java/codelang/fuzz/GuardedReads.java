package codelang.fuzz;

import java.util.List;

/**
 * Writes loops that read what never changes in them, but only behind a test without which the read
 * would be far out of bounds, or of null. Whatever the optimiser moves out of such a loop must not
 * rely on the test.
 */
final class GuardedReads implements Scenario {
  private static final String FAR = "2000000000";

  /** A value that a test admits, or turns away; how to read a small index from it; and the test. */
  private record Subject(List<String> values, String index, String test) {}

  private final Draft draft;
  private final Dice dice;
  private final String handler;
  private final String chosen;
  private final String rows;
  private final String sum;
  private final Subject subject;

  GuardedReads(Draft draft) {
    this.draft = draft;
    this.dice = draft.dice;
    handler = draft.name("Guarded");
    chosen = draft.name("p");
    rows = draft.name("p");
    sum = draft.name("v");
    subject = dice.percent(30) ? number() : variant();
  }

  private Subject number() {
    return dice.percent(50)
        ? new Subject(List.of("0", "1", FAR), chosen, chosen + dice.word(" < 2", " ≤ 1"))
        : new Subject(
            List.of("0", "1", "(-" + FAR + ")"), chosen, chosen + dice.word(" ≥ 0", " > -1"));
  }

  /**
   * The index lies some fields and elements deep. The other class has a large one there, or
   * nothing.
   */
  private Subject variant() {
    String near = draft.name("Tag");
    String field = draft.name("f");
    String path = "";
    String wrapper = "%s";
    for (int depth = dice.below(3); depth > 0; depth--) {
      String inner = draft.name("f");
      boolean isRecord = dice.percent(50);
      path = (isRecord ? "." + inner : "[0]") + path;
      wrapper = isRecord ? "{ " + inner + " = " + wrapper + " }" : "[" + wrapper + "]";
    }
    String particle = " { " + field + " = " + wrapper + " }";
    String other = draft.name("Tag") + (dice.percent(60) ? particle.formatted(FAR) : "");
    return new Subject(
        List.of(near + particle.formatted("0"), near + particle.formatted("1"), other),
        chosen + "." + field + path,
        chosen + " ∈ " + near);
  }

  @Override
  public void definitions(Scope file) {
    draft.block(
        "%s { %s, %s } =>".formatted(handler, chosen, rows),
        () -> {
          draft.line(sum + " = 0");
          String table = draft.name("v");
          draft.line(table + " = [5, 6, 7, 8, 9, 10, 11]");
          loop(() -> guard(() -> read(table, subject.index(), dice.below(3))));
          new Updates(draft, file.inMain()).print(sum);
        });
  }

  private void loop(Runnable body) {
    String position = draft.name("k");
    draft.block(
        "loop %s, _ over %s".formatted(position, rows),
        () -> {
          if (dice.percent(60)) {
            draft.line("%s += %s[%s]".formatted(sum, rows, position));
          }
          body.run();
        });
  }

  private void guard(Runnable body) {
    if (dice.percent(50)) {
      draft.block("if " + subject.test(), body);
    } else {
      draft.line("if not (%s), %s".formatted(subject.test(), dice.word("break", "continue")));
      body.run();
    }
  }

  /** Works the index out in some steps, each perhaps in a further loop. */
  private void read(String table, String index, int steps) {
    if (steps == 0) {
      draft.line("%s += %s[%s] * 3".formatted(sum, table, index));
      return;
    }
    String next = draft.name("v");
    draft.line(next + " = " + index + dice.word("", " + 1", " + 1", " * 2"));
    if (dice.percent(50)) {
      loop(() -> read(table, next, steps - 1));
    } else {
      read(table, next, steps - 1);
    }
  }

  @Override
  public void main(Scope scope) {
    String each = draft.name("e");
    draft.block(
        "loop %s over [%s]".formatted(each, String.join(", ", subject.values())),
        () ->
            draft.line(
                "emit %s { %s = %s, %s = [1, 2] } to this".formatted(handler, chosen, each, rows)));
  }
}
