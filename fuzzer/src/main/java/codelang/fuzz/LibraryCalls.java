package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.List;
import java.util.Optional;

/**
 * Writes emits to the pure particles that the optimiser knows, and to those that hide a value from
 * it. Only an answer's {@code value} is read, since the wording of an Exception is free.
 */
final class LibraryCalls {
  private record Call(String particle, String module, Type result) {}

  private final Draft draft;
  private final Dice dice;
  private final Scope scope;
  private final Expressions expressions;

  LibraryCalls(Draft draft, Scope scope) {
    this.draft = draft;
    this.dice = draft.dice;
    this.scope = scope;
    this.expressions = new Expressions(draft, scope);
  }

  boolean call() {
    Optional<Place> array =
        expressions.place(p -> p.type() instanceof Type.Row || p.type() instanceof Type.Items);
    Optional<Place> object =
        expressions.place(p -> p.type() instanceof Type.Table || p.type() instanceof Type.Struct);
    Optional<Place> text = expressions.place(p -> p.type() == Scalar.TEXT);
    write(
        dice.<Call>choice()
            .or(10, this::math)
            .or(array.isPresent() ? 6 : 0, () -> onArray(array.orElseThrow()))
            .or(object.isPresent() ? 1 : 0, () -> onObject(object.orElseThrow()))
            .or(text.isPresent() ? 3 : 0, () -> onText(expressions.path(text.orElseThrow())))
            .or(1, () -> hidden(draft.someType()))
            .or(1, this::sized)
            .get());
    return true;
  }

  /** Introduces a variable of the type, made by a module. */
  void declare(Type type) {
    write(type instanceof Type.Row row && dice.percent(70) ? row(row) : hidden(type));
  }

  /** Reads a number on every turn of a loop, and needs it whole only on some. */
  boolean seldomDivide() {
    String odd = dice.word("0.5", "(-0)", "7", "4294967296");
    String value =
        write(
            new Call(
                "Get { name = \"UNSET\", default = [7, " + odd + "][" + dice.below(2) + "] }",
                "env",
                Scalar.NUMBER));
    var inner = new LibraryCalls(draft, scope.inBlock());
    draft.block(
        "if " + expressions.condition(1),
        () -> {
          String rest = inner.write(math(Scalar.NUMBER, "Mod", value, "by = 3"));
          new Updates(draft, scope).consume(new Place(rest, Scalar.NUMBER, false));
        });
    return true;
  }

  /** Gives the name of the variable that holds the answer's value. */
  private String write(Call call) {
    String name = draft.name("v");
    String emit = "emit " + call.particle() + " to " + call.module() + " get ";
    if (dice.percent(70)) {
      draft.line(emit + "{ value as " + name + " }");
    } else {
      String answer = draft.name("r");
      draft.line(emit + answer);
      draft.line(name + " = " + answer + ".value");
    }
    return scope.introduce(name, call.result()).path();
  }

  private static String particle(String className, String value, String... otherFields) {
    String others = otherFields.length == 0 ? "" : ", " + String.join(", ", otherFields);
    return className + " { value = " + value + others + " }";
  }

  private Call math() {
    Type type = dice.pick(List.of(Scalar.WHOLE, Scalar.WHOLE, Scalar.NUMBER));
    String value = expressions.of(type);
    return dice.<Call>choice()
        .or(
            type == Scalar.WHOLE ? 6 : 0,
            () -> math(Scalar.INDEX, "Mod", value, "by = " + draft.style.rowSize()))
        .or(5, () -> math(type, "Mod", value, "by = " + divisor(type)))
        .or(3, () -> math(Scalar.WHOLE, "Div", value, "by = " + divisor(type)))
        .or(
            4,
            () ->
                math(
                    Scalar.WHOLE,
                    dice.word("Floor", "Floor", "Ceil", "Trunc", "Round"),
                    expressions.of(Scalar.NUMBER, 2)))
        .or(2, () -> math(type, dice.word("Abs", "Double"), value))
        .or(3, () -> math(type, dice.word("Min", "Max"), value, "other = " + expressions.of(type)))
        .or(1, () -> math(Scalar.NUMBER, "Sqrt", dice.percent(70) ? value + " * " + value : value))
        .or(
            1,
            () ->
                math(
                    Scalar.WHOLE,
                    dice.word("BitAnd", "BitOr", "BitXor"),
                    bits(),
                    "other = " + bits()))
        .or(
            1,
            () ->
                math(
                    Scalar.WHOLE,
                    dice.word("ShiftLeft", "ShiftRight"),
                    bits(),
                    "by = " + expressions.of(Scalar.INDEX, 0) + " * 3"))
        .get();
  }

  private static Call math(Type result, String className, String value, String... otherFields) {
    return new Call(particle(className, value, otherFields), "math", result);
  }

  private String divisor(Type type) {
    return dice.percent(30)
        ? expressions.of(type, 0)
        : dice.word("2", "3", "7", "8", "(-4)", "(-1)", "1000", "2147483647", "4294967296");
  }

  private String bits() {
    return dice.<String>choice()
        .or(2, () -> expressions.of(Scalar.INDEX, 0))
        .or(2, () -> dice.word("255", "2147483648", "4294967295", "2863311530"))
        .or(1, () -> expressions.of(Scalar.WHOLE, 0))
        .get();
  }

  private Call onArray(Place array) {
    String value = expressions.path(array);
    Type element = ((Type.Container) array.type()).element();
    Type list = new Type.Items(element);
    int numeric = element.isNumeric() ? 1 : 0;
    return dice.<Call>choice()
        .or(
            6,
            () ->
                new Call(
                    particle("Length", value), dice.word("core", "core", "arrays"), Scalar.WHOLE))
        .or(
            1,
            () -> arrays(Scalar.BOOLEAN, "Contains", value, "item = " + expressions.of(element, 0)))
        .or(1, () -> arrays(Scalar.WHOLE, "IndexOf", value, "item = " + expressions.of(element, 0)))
        .or(2, () -> arrays(array.type(), "Reverse", value))
        .or(1, () -> arrays(list, "Unique", value))
        .or(1, () -> arrays(list, "Slice", value, "start = " + expressions.of(Scalar.WHOLE, 0)))
        .or(2 * numeric, () -> arrays(Scalar.NUMBER, "Sum", value))
        .or(2 * numeric, () -> arrays(new Type.Maybe(element), dice.word("Min", "Max"), value))
        .get();
  }

  private static Call arrays(Type result, String className, String value, String... otherFields) {
    return new Call(particle(className, value, otherFields), "arrays", result);
  }

  private Call onObject(Place object) {
    String value = expressions.path(object);
    Type element = object.type() instanceof Type.Table table ? table.element() : Scalar.ANY;
    return dice.<Call>choice()
        .or(1, () -> new Call(particle("Keys", value), "objects", new Type.Items(Scalar.TEXT)))
        .or(1, () -> new Call(particle("Values", value), "objects", new Type.Items(element)))
        .or(
            1,
            () ->
                new Call(
                    particle("Has", value, "key = " + expressions.key()),
                    "objects",
                    Scalar.BOOLEAN))
        .get();
  }

  private Call onText(String value) {
    return dice.<Call>choice()
        .or(
            4,
            () -> new Call(particle("Length", value), dice.word("core", "strings"), Scalar.WHOLE))
        .or(
            1,
            () -> new Call(particle("CodePoints", value), "strings", new Type.Items(Scalar.WHOLE)))
        .or(
            1,
            () ->
                new Call(
                    particle("Split", value, "separator = \"a\""),
                    "strings",
                    new Type.Items(Scalar.TEXT)))
        .get();
  }

  /** An array whose size is only known at run time, and may be no size at all. */
  private Call sized() {
    String size = expressions.of(dice.percent(70) ? Scalar.INDEX : Scalar.WHOLE, 0);
    Type item = draft.someType();
    return dice.percent(50)
        ? new Call("Range { end = " + size + " }", "arrays", new Type.Items(Scalar.WHOLE))
        : fill(expressions.of(item, 0), size, new Type.Items(item));
  }

  private static Call fill(String item, Object count, Type result) {
    return new Call("Fill { item = " + item + ", count = " + count + " }", "arrays", result);
  }

  private Call row(Type.Row row) {
    int size = draft.style.rowSize();
    if (row.element().isNumeric() && dice.percent(40)) {
      int start = row.element() != Scalar.INDEX && dice.percent(25) ? dice.between(-3, 3) : 0;
      String bounds = (start == 0 ? "" : "start = " + start + ", ") + "end = " + (start + size);
      return new Call("Range { " + bounds + " }", "arrays", row);
    }
    return fill(expressions.of(row.element(), 0), size, row);
  }

  /** A value that arrives as input does, with little or nothing known of it. */
  private Call hidden(Type type) {
    String value = expressions.of(type, 0);
    if (type instanceof Scalar || type instanceof Type.Maybe || dice.percent(40)) {
      return dice.percent(80)
          ? new Call("Get { name = \"UNSET\", default = " + value + " }", "env", type)
          : new Call(particle("Echo", value), "strings", type);
    }
    String source = draft.name("v");
    draft.line(source + " = " + value);
    return new Call("Parse { text = \"$" + source + "\" }", "json", type);
  }
}
