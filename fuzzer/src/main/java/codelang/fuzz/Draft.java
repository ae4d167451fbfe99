package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One program being written: its text so far, its few types and its handlers. Every name ends in
 * the program's tag, fields too, so that nothing inferred of one program applies to its neighbours.
 */
final class Draft {
  private static final String INDENT = "    ";

  final Dice dice;
  final Style style;
  final Dispatch dispatch;

  private final int tag;
  private final List<Type> palette = new ArrayList<>(List.of(Scalar.WHOLE));
  private final List<Signature> handlers = new ArrayList<>();
  private final List<String> lines = new ArrayList<>();
  private String indentation = "";
  private int names;

  Draft(Dice dice, Style style, Dispatch dispatch, int tag) {
    this.dice = dice;
    this.style = style;
    this.dispatch = dispatch;
    this.tag = tag;
    for (int i = dice.below(3); i > 0; i--) {
      palette.add(inventType(dice.below(3)));
    }
    palette.add(
        dice.<Type>choice()
            .or(10, () -> inventCompound(dice.between(1, 3)))
            .or(7, this::inventRecords)
            .or(3, () -> dice.pick(List.of(Scalar.NUMBER, Scalar.TEXT)))
            .get());
  }

  /** An array that can hold its records inline, perhaps inside another container. */
  private Type inventRecords() {
    var fields = new ArrayList<Type.Field>();
    for (int i = dice.percent(92) ? dice.between(1, 4) : dice.between(8, 9); i > 0; i--) {
      Type type =
          dice.<Type>choice()
              .or(5, () -> Scalar.WHOLE)
              .or(6, () -> dice.pick(List.of(Scalar.NUMBER, Scalar.BOOLEAN, Scalar.WORD)))
              .or(2, () -> dice.pick(List.of(Scalar.INDEX, new Type.Maybe(Scalar.WHOLE))))
              .get();
      fields.add(new Type.Field(name("f"), type));
    }
    var record = new Type.Struct(dice.percent(25) ? name("Tag") : "", fields);
    Type array = dice.percent(60) ? new Type.Row(record) : new Type.Items(record);
    palette.add(record);
    return dice.<Type>choice()
        .or(8, () -> array)
        .or(1, () -> new Type.Row(array))
        .or(2, () -> new Type.Struct("", List.of(new Type.Field(name("f"), array))))
        .get();
  }

  private Type inventType(int depth) {
    return dice.<Type>choice()
        .or(4, () -> Scalar.WHOLE)
        .or(3, () -> Scalar.NUMBER)
        .or(2, () -> Scalar.TEXT)
        .or(1, () -> Scalar.WORD)
        .or(1, () -> dice.pick(List.of(Scalar.BOOLEAN, Scalar.BOOLEAN, Scalar.INDEX, Scalar.ANY)))
        .or(2, this::someType)
        .or(depth > 0 ? 20 : 0, () -> inventCompound(depth))
        .get();
  }

  private Type inventCompound(int depth) {
    return dice.<Type>choice()
        .or(9, () -> new Type.Row(inventType(depth - 1)))
        .or(3, () -> new Type.Items(inventType(depth - 1)))
        .or(2, () -> new Type.Table(inventType(depth - 1)))
        .or(2, () -> new Type.Maybe(inventType(depth - 1)))
        .or(7, () -> inventStruct(dice.percent(25) ? name("Tag") : "", depth))
        .or(
            1,
            () ->
                new Type.Tagged(
                    List.of(inventStruct(name("Tag"), depth), inventStruct(name("Tag"), 1))))
        .get();
  }

  private Type.Struct inventStruct(String className, int depth) {
    var fields = new ArrayList<Type.Field>();
    for (int i = dice.between(1, 3); i > 0; i--) {
      fields.add(new Type.Field(name("f"), inventType(dice.below(depth))));
    }
    return new Type.Struct(className, fields);
  }

  /** One of the program's types. They are few, so that variables can be assigned to each other. */
  Type someType() {
    return dice.pickLate(palette);
  }

  /** The type that the program is mostly about. */
  Type mainType() {
    return palette.get(palette.size() - 1);
  }

  String name(String stem) {
    return stem + ++names + "_" + tag;
  }

  /** The class of the handler at {@code position}, which may be a splice. */
  String handlerClass(Object position) {
    return "Job" + tag + "_" + position;
  }

  void add(Signature handler) {
    handlers.add(handler);
  }

  List<Signature> handlers() {
    return List.copyOf(handlers);
  }

  void line(String text) {
    lines.add(indentation + text);
  }

  void block(String header, Runnable body) {
    line(header);
    indentation += INDENT;
    body.run();
    indentation = indentation.substring(INDENT.length());
  }

  int lineCount() {
    return lines.size();
  }

  /** The lines from {@code start} up to {@code end}. */
  String text(int start, int end) {
    return String.join("\n", lines.subList(start, end)) + "\n";
  }

  /** Whether a variable is mentioned anywhere but where it was introduced. */
  boolean mentionsAgain(String variable) {
    var word = Pattern.compile("\\b" + variable + "\\b");
    return lines.stream().filter(line -> word.matcher(line).find()).count() > 1;
  }
}
