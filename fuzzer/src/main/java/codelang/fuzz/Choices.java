package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Writes a value that is made in one of several ways and then tested at once, as the answer of an
 * inlined handler is.
 */
final class Choices {
  static final int MOST_WAYS = 4;

  private final Draft draft;
  private final Dice dice;
  private final Scope scope;
  private final Expressions expressions;

  /** A counter that picks the way. Without one, conditions do, and most always pick the same. */
  private final Optional<String> turn;

  Choices(Draft draft, Scope scope) {
    this(draft, scope, Optional.empty());
  }

  /** Every way is taken, and every verdict shown, as {@code turn} counts to {@link #MOST_WAYS}. */
  static Choices inTurn(Draft draft, Scope scope, String turn) {
    return new Choices(draft, scope, Optional.of(turn));
  }

  private Choices(Draft draft, Scope scope, Optional<String> turn) {
    this.turn = turn;
    this.draft = draft;
    this.dice = draft.dice;
    this.scope = scope;
    this.expressions = new Expressions(draft, scope);
  }

  boolean write() {
    switch (dice.below(8)) {
      case 0 -> lookUp();
      case 1, 2 -> chooseWord();
      case 3 -> chooseTruth();
      default -> chooseRecord();
    }
    return true;
  }

  private void chooseWord() {
    String name = choose(several(expressions.literals()::word));
    useIf(expressions.sameText(name), name, Scalar.WORD);
  }

  private void chooseTruth() {
    String name = choose(several(() -> dice.word("true", "false", expressions.condition(1))));
    useIf(dice.word("", "not ") + name, name, Scalar.BOOLEAN);
  }

  private List<String> several(Supplier<String> alternative) {
    return Stream.generate(alternative).limit(dice.between(2, MOST_WAYS)).toList();
  }

  /** Gives the name of a variable that holds one of the alternatives. */
  private String choose(List<String> alternatives) {
    String name = draft.name("v");
    draft.line(name + " = " + alternatives.get(0));
    for (int way = 1; way < alternatives.size(); way++) {
      String assignment = name + " = " + alternatives.get(way);
      String condition =
          turn.isPresent() ? turn.get() + dice.word(" = ", " ≥ ") + way : expressions.condition(1);
      draft.block("if " + condition, () -> draft.line(assignment));
    }
    return name;
  }

  private void lookUp() {
    String name = draft.name("v");
    draft.line(name + " = " + expressions.byCharacter(Scalar.WHOLE));
    useIf(name + " ≠ null", name, Scalar.WHOLE);
  }

  private void chooseRecord() {
    var field = new Type.Field(draft.name("f"), draft.palette.someType());
    List<String> classes = List.of(draft.name("Tag"), draft.name("Tag"));
    String name =
        choose(
            dice.percent(50)
                ? oneOfEachSort(dice.pick(classes), field)
                : several(() -> alternative(classes, field)));
    for (int tests = dice.between(1, 2); tests > 0; tests--) {
      String label = dice.percent(85) ? dice.pick(classes) : "Object";
      if (dice.percent(70)) {
        useIf(name + dice.word(" ≠ null", " ∈ " + label), name + "." + field.name(), field.type());
      } else {
        useIf(name + dice.word(" = null", " ∉ " + label), name, Scalar.ANY);
      }
    }
  }

  /** Null, a record and a particle, so that no test of the value is decided by its type alone. */
  private List<String> oneOfEachSort(String className, Type.Field field) {
    var sorts =
        Arrays.asList("null", "{ " + entry(field) + " }", className + " { " + entry(field) + " }");
    Collections.rotate(sorts, dice.below(sorts.size()));
    return sorts;
  }

  private String entry(Type.Field field) {
    return field.name() + " = " + expressions.of(field.type(), dice.below(2));
  }

  private String alternative(List<String> classes, Type.Field field) {
    String entry = entry(field);
    String className = dice.pick(classes);
    String either = "[\"" + String.join("\", \"", classes) + "\"]";
    return dice.<String>choice()
        .or(6, () -> className + " { " + entry + " }")
        .or(3, () -> "null")
        .or(3, () -> "{ " + entry + " }")
        .or(1, () -> "{ " + entry + ", _class = \"" + className + "\" }")
        .or(1, () -> "{ _class = " + either + "[" + expressions.bound() + "], " + entry + " }")
        .get();
  }

  private void useIf(String test, String path, Type type) {
    var updates = new Updates(draft, scope);
    draft.block(
        "if " + test,
        () -> {
          updates.consume(new Place(path, type, false));
          turn.ifPresent(updates::print);
        });
  }
}
