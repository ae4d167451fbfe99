package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.List;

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
    if (dice.percent(20)) {
      lookUp();
    } else {
      choose();
    }
    return true;
  }

  private void lookUp() {
    String name = draft.name("v");
    draft.line(name + " = " + expressions.byCharacter(Scalar.WHOLE));
    useIf(name + " ≠ null", name, Scalar.WHOLE);
  }

  private void choose() {
    var field = new Type.Field(draft.name("f"), draft.someType());
    List<String> classes = List.of(draft.name("Tag"), draft.name("Tag"));
    String name = draft.name("v");
    draft.line(name + " = " + alternative(classes, field));
    for (int i = dice.between(1, 2); i > 0; i--) {
      draft.block(
          "if " + expressions.condition(1),
          () -> draft.line(name + " = " + alternative(classes, field)));
    }
    String test = dice.word(" ≠ null", " ∈ " + classes.get(0), " ∈ " + classes.get(1));
    useIf(name + test, name + "." + field.name(), field.type());
  }

  private String alternative(List<String> classes, Type.Field field) {
    String entry = field.name() + " = " + expressions.of(field.type(), dice.below(2));
    String className = dice.pick(classes);
    String either = "[\"" + String.join("\", \"", classes) + "\"]";
    return dice.<String>choice()
        .or(6, () -> className + " { " + entry + " }")
        .or(2, () -> "null")
        .or(1, () -> "{ " + entry + " }")
        .or(1, () -> "{ " + entry + ", _class = \"" + className + "\" }")
        .or(1, () -> "{ _class = " + either + "[" + expressions.bound() + "], " + entry + " }")
        .get();
  }

  private void useIf(String test, String path, Type type) {
    draft.block(
        "if " + test, () -> new Updates(draft, scope).consume(new Place(path, type, false)));
  }
}
