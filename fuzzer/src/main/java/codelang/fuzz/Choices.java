package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Writes a value that is made in one of several ways and then tested at once, as the answer of an
 * inlined handler is.
 */
final class Choices {
  private final Draft draft;
  private final Dice dice;
  private final Scope scope;
  private final Expressions expressions;

  Choices(Draft draft, Scope scope) {
    this.draft = draft;
    this.dice = draft.dice;
    this.scope = scope;
    this.expressions = new Expressions(draft, scope);
  }

  boolean write() {
    switch (dice.below(7)) {
      case 0 -> lookUp();
      case 1, 2 -> chooseWord();
      default -> chooseRecord();
    }
    return true;
  }

  private void chooseWord() {
    String name = choose(several(expressions.literals()::word));
    useIf(expressions.sameText(name), name, Scalar.WORD);
  }

  private List<String> several(Supplier<String> alternative) {
    return Stream.generate(alternative).limit(dice.between(2, 4)).toList();
  }

  /** Gives the name of a variable that holds one of the alternatives. */
  private String choose(List<String> alternatives) {
    String name = draft.name("v");
    draft.line(name + " = " + alternatives.get(0));
    for (String alternative : alternatives.subList(1, alternatives.size())) {
      draft.block("if " + expressions.condition(1), () -> draft.line(name + " = " + alternative));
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
    String test = dice.word(" ≠ null", " ∈ " + dice.pick(classes));
    useIf(name + test, name + "." + field.name(), field.type());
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
    draft.block(
        "if " + test, () -> new Updates(draft, scope).consume(new Place(path, type, false)));
  }
}
