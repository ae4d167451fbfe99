package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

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
    Optional<Place> array = expressions.place(p -> p.type().isArray());
    Optional<Place> object =
        expressions.place(p -> p.type() instanceof Type.Keyed || p.type() instanceof Type.Struct);
    Optional<Place> text = expressions.place(p -> Scalar.TEXT.accepts(p.type()));
    write(
        dice.<Call>choice()
            .or(10, this::math)
            .or(array.isPresent() ? 6 : 0, () -> onArray(array.orElseThrow()))
            .or(object.isPresent() ? 3 : 0, () -> onObject(object.orElseThrow()))
            .or(text.isPresent() ? 8 : 0, () -> onText(expressions.path(text.orElseThrow())))
            .or(1, () -> hidden(draft.palette.someType()))
            .or(1, this::sized)
            .or(2, this::converted)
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

  /** Keeps an answer whole that is now and then an Exception, so that either shape is freed. */
  boolean keepAnswer() {
    String separator = "[\"\", \"a\"][" + dice.word("0", expressions.bound()) + "]";
    String answer = draft.name("r");
    new ModuleEmits(draft, scope)
        .write(
            particle("Split", expressions.of(Scalar.TEXT, 0), "separator = " + separator),
            "strings",
            answer);
    String keys = write(new Call(particle("Keys", answer), "objects", new Type.Items(Scalar.TEXT)));
    new Updates(draft, scope).print(keys);
    return true;
  }

  /** Gives the name of the variable that holds the answer's value. */
  private String write(Call call) {
    String name = draft.name("v");
    var emits = new ModuleEmits(draft, scope);
    if (dice.percent(70)) {
      emits.write(call.particle(), call.module(), "{ value as " + name + " }");
    } else {
      String answer = draft.name("r");
      emits.write(call.particle(), call.module(), answer);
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
    List<String> sortKeys = sortKeys(element);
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
        .or(
            sortKeys.isEmpty() ? 0 : 3,
            () ->
                arrays(
                    array.type(),
                    "Sort",
                    value,
                    dice.pick(sortKeys) + "descending = " + expressions.of(Scalar.BOOLEAN, 0)))
        .or(
            Scalar.TEXT.accepts(element) ? 3 : 0,
            () ->
                strings(Scalar.TEXT, "Join", value, "separator = " + expressions.literals().text()))
        .or(numeric, () -> strings(new Type.Maybe(Scalar.TEXT), "FromCodePoints", value))
        .or(
            1,
            () ->
                arrays(
                    list,
                    "Slice",
                    value,
                    "start = " + expressions.of(Scalar.INDEX, 0),
                    "end = " + expressions.of(Scalar.WHOLE, 0)))
        .or(1, () -> arrays(list, "Slice", value, "start = " + expressions.of(Scalar.WHOLE, 0)))
        .or(2 * numeric, () -> arrays(Scalar.NUMBER, "Sum", value))
        .or(2 * numeric, () -> arrays(new Type.Maybe(element), dice.word("Min", "Max"), value))
        .get();
  }

  /** For each way to sort such elements, the fields that say so. */
  private static List<String> sortKeys(Type element) {
    Predicate<Type> ordered = type -> type.isNumeric() || Scalar.TEXT.accepts(type);
    if (element instanceof Type.Struct record) {
      return record.fields().stream()
          .filter(field -> ordered.test(field.type()))
          .map(field -> "by = \"" + field.name() + "\", ")
          .toList();
    }
    return ordered.test(element) ? List.of("") : List.of();
  }

  private static Call arrays(Type result, String className, String value, String... otherFields) {
    return new Call(particle(className, value, otherFields), "arrays", result);
  }

  private Call onObject(Place object) {
    String value = expressions.path(object);
    Type element = object.type() instanceof Type.Keyed keyed ? keyed.element() : Scalar.ANY;
    return dice.<Call>choice()
        .or(1, () -> new Call(particle("Keys", value), "objects", new Type.Items(Scalar.TEXT)))
        .or(
            1,
            () ->
                new Call(
                    particle("Delete", value, "key = " + keyOf(object.type())),
                    "objects",
                    new Type.Table(element)))
        .or(1, () -> new Call(particle("Values", value), "objects", new Type.Items(element)))
        .or(
            1,
            () ->
                new Call(
                    particle("Has", value, "key = " + keyOf(object.type())),
                    "objects",
                    Scalar.BOOLEAN))
        .get();
  }

  private String keyOf(Type object) {
    return object instanceof Type.Struct record && dice.percent(70)
        ? '"' + dice.pick(record.fields()).name() + '"'
        : expressions.key();
  }

  private Call onText(String value) {
    Supplier<String> other =
        () -> dice.percent(60) ? expressions.literals().text(1) : expressions.of(Scalar.TEXT, 0);
    Supplier<String> search =
        () -> "search = " + other.get() + (dice.percent(15) ? ", ignore_case = true" : "");
    return dice.<Call>choice()
        .or(
            5,
            () -> new Call(particle("Length", value), dice.word("core", "strings"), Scalar.WHOLE))
        .or(1, () -> strings(new Type.Items(Scalar.WHOLE), "CodePoints", value))
        .or(2, () -> new Call(particle("FromText", value), "bytes", new Type.Items(Scalar.WHOLE)))
        .or(
            2,
            () ->
                strings(new Type.Items(Scalar.TEXT), "Split", value, "separator = " + other.get()))
        .or(
            2,
            () ->
                strings(
                    Scalar.TEXT,
                    dice.word("Upper", "Lower", "Trim", "Trim", "Shout", "UrlEncode"),
                    value))
        .or(
            3,
            () ->
                strings(
                    Scalar.BOOLEAN,
                    dice.word("Contains", "StartsWith", "EndsWith"),
                    value,
                    search.get()))
        .or(2, () -> strings(Scalar.WHOLE, "IndexOf", value, search.get()))
        .or(1, () -> strings(Scalar.WHOLE, "Compare", value, "other = " + other.get()))
        .or(
            1,
            () ->
                strings(
                    Scalar.TEXT,
                    "Replace",
                    value,
                    "search = " + other.get(),
                    "replacement = " + other.get()))
        .or(
            2,
            () ->
                strings(
                    Scalar.TEXT,
                    "Slice",
                    value,
                    "start = " + expressions.of(Scalar.WHOLE, 0),
                    "end = " + expressions.of(Scalar.WHOLE, 0)))
        .or(
            1,
            () ->
                strings(
                    Scalar.TEXT,
                    "Pad",
                    value,
                    "width = 3 * "
                        + expressions.of(Scalar.INDEX, 0)
                        + dice.word("", ", side = \"right\"", ", fill = " + other.get())))
        .get();
  }

  private static Call strings(Type result, String className, String value, String... otherFields) {
    return new Call(particle(className, value, otherFields), "strings", result);
  }

  /** A value turned into text, or text into a number. */
  private Call converted() {
    String number = expressions.of(Scalar.NUMBER);
    return dice.<Call>choice()
        .or(
            2,
            () ->
                math(
                    Scalar.TEXT, "Format", number, "decimals = " + expressions.of(Scalar.INDEX, 0)))
        .or(
            2,
            () ->
                new Call(
                    "Parse { text = \"\" + "
                        + number
                        + dice.word("", "", " + \"e2\"", " + \" \"")
                        + " }",
                    "math",
                    Scalar.NUMBER))
        .or(
            3,
            () ->
                new Call(
                    particle("Stringify", expressions.of(draft.palette.someType(), 0)),
                    "json",
                    Scalar.TEXT))
        .get();
  }

  /** An array whose size is only known at run time, and may be no size at all. */
  private Call sized() {
    String size = expressions.of(dice.percent(70) ? Scalar.INDEX : Scalar.WHOLE, 0);
    Type item = draft.palette.someType();
    String start = dice.percent(30) ? "start = " + expressions.of(Scalar.WHOLE, 0) + ", " : "";
    return dice.percent(50)
        ? new Call(
            "Range { " + start + "end = " + size + " }", "arrays", new Type.Items(Scalar.WHOLE))
        : fill(expressions.of(item, 0), size, new Type.Items(item));
  }

  private static Call fill(String item, Object count, Type result) {
    return new Call("Fill { item = " + item + ", count = " + count + " }", "arrays", result);
  }

  private Call row(Type.Row row) {
    int size = draft.style.rowSize();
    if (row.element() == Scalar.WHOLE && dice.percent(15)) {
      // Bytes have a layout of their own, which the other rows in this place may then be expected
      // in.
      return new Call(particle("FromText", "\"" + "b".repeat(size) + "\""), "bytes", row);
    }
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
