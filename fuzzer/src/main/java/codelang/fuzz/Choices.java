package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.List;
import java.util.function.Supplier;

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
    switch (dice.below(6)) {
      case 0 -> lookUp();
      case 1 -> chooseWord();
      default -> chooseRecord();
    }
    return true;
  }

  private void chooseWord() {
    String name = choose(expressions.literals()::word);
    useIf(expressions.sameText(name), name, Scalar.WORD);
  }

  /** Gives the name of a variable that holds one of several alternatives. */
  private String choose(Supplier<String> alternative) {
    String name = draft.name("v");
    draft.line(name + " = " + alternative.get());
    for (int i = dice.between(1, 3); i > 0; i--) {
      draft.block(
          "if " + expressions.condition(1), () -> draft.line(name + " = " + alternative.get()));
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
    String name = choose(() -> alternative(classes, field));
    String test = dice.word(" ≠ null", " ∈ " + dice.pick(classes));
    useIf(name + test, name + "." + field.name(), field.type());
  }

  private String alternative(List<String> classes, Type.Field field) {
    String entry = field.name() + " = " + expressions.of(field.type(), dice.below(2));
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
