package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.List;

/**
 * Writes a handler that makes one pass over an array and changes nothing, so that a library may
 * read the array in its host's memory; and calls of it, whose arrays are not always just numbers.
 */
final class HostArrays {
  private final Draft draft;
  private final Dice dice;
  private final String className;
  private final String values;
  private final String position;

  HostArrays(Draft draft) {
    this.draft = draft;
    this.dice = draft.dice;
    className = draft.name("Scan");
    values = draft.name("p");
    position = draft.name("p");
  }

  void handler() {
    Scope scope = new Scope(Scope.Site.ENTRY).inMain();
    scope.see(new Place(position, Scalar.INDEX, false));
    draft.block(
        "%s { %s, %s } =>".formatted(className, values, position),
        () -> {
          Place total = new Updates(draft, scope).declare(Scalar.NUMBER, "0");
          pass(scope, total);
          String probe =
              dice.<String>choice()
                  .or(4, () -> "null")
                  .or(4, () -> values + "[" + new Expressions(draft, scope).bound() + "]")
                  .or(1, () -> values + "[length - 1]")
                  .or(1, () -> values + dice.word("", "[2, 5)", " = []", " ∈ Array of Number"))
                  .get();
          draft.line("return Scanned { total = " + total.path() + ", probe = " + probe + " }");
        });
  }

  private void pass(Scope scope, Place total) {
    String index = draft.name("i");
    String element = draft.name("e");
    if (dice.percent(50)) {
      draft.block(
          "loop " + index + ", " + element + " over " + values,
          () -> use(scope.inLoop(List.of()), index, element, total));
      return;
    }
    String size = draft.name("n");
    String advance = index + " += " + dice.word("1", "1", "3");
    draft.line("emit Length { value = " + values + " } to core get { value as " + size + " }");
    draft.line(index + " = " + dice.word("0", position));
    draft.block(
        "loop",
        () -> {
          draft.line("if " + index + dice.word(" ≥ ", " ≥ ", " ≥ ", " > ") + size + ", break");
          use(scope.inLoop(List.of(advance)), index, values + "[" + index + "]", total);
          draft.line(advance);
        });
  }

  private void use(Scope body, String index, String element, Place total) {
    body.see(new Place(index, Scalar.WHOLE, false));
    body.see(new Place(element, Scalar.NUMBER, false));
    var expressions = new Expressions(draft, body);
    Runnable add =
        () ->
            draft.line(total.path() + " += " + element + " * " + expressions.of(Scalar.NUMBER, 0));
    switch (dice.below(6)) {
      case 0 -> draft.block("if " + element + dice.word(" ∈ Number", " ≠ null"), add);
      case 1 ->
          draft.block(
              "if " + element + " > " + total.path(),
              () -> draft.line(total.path() + " = " + element));
      case 2 -> {
        draft.line(
            "if "
                + element
                + " ∉ Number, return Found { at = "
                + index
                + ", item = "
                + element
                + " }");
        add.run();
      }
      default -> add.run();
    }
    if (dice.percent(15)) {
      new Statements(draft, body).fill(1);
    }
  }

  /**
   * Sends an array, mostly one that is long enough to be lent, and again with one element changed.
   */
  void calls(Scope host) {
    var expressions = new Expressions(draft, host);
    int size = dice.between(12, 40);
    String array = draft.name("v");
    if (dice.percent(50)) {
      draft.line("emit Range { end = " + size + " } to arrays get { value as " + array + " }");
    } else {
      draft.line(array + " = " + expressions.array(Scalar.NUMBER, size, 0));
    }
    send(host, array);
    draft.line(array + "[" + dice.below(size) + "] = " + expressions.oddValue());
    send(host, array);
  }

  private void send(Scope host, String array) {
    String answer = draft.name("r");
    String at = new Expressions(draft, host).of(Scalar.INDEX, 0);
    draft.line(
        "emit %s { %s = %s, %s = %s } to %s get %s"
            .formatted(className, values, array, position, at, Library.NAME, answer));
    new Updates(draft, host).print(answer);
  }
}
