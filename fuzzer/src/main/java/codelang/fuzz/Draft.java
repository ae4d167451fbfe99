package codelang.fuzz;

import static java.util.stream.Collectors.joining;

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
  final Setting setting;
  final Palette palette;

  private final int tag;
  private final List<Signature> handlers = new ArrayList<>();
  private final List<String> lines = new ArrayList<>();
  private String file = Bundle.MAIN;
  private String indentation = "";
  private int names;

  Draft(Dice dice, Style style, Setting setting, int tag) {
    this.dice = dice;
    this.style = style;
    this.setting = setting;
    this.tag = tag;
    this.palette = new Palette(dice, style.theme(), this::name);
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

  /** A block of edition 1. The header may be empty. */
  void bracedBlock(String header, Runnable body) {
    block((header + " {").strip(), body);
    line("}");
  }

  /** Writes at the end of another file, and comes back. */
  void inFile(String other, Runnable body) {
    String before = file;
    switchTo(other);
    body.run();
    switchTo(before);
  }

  private void switchTo(String other) {
    if (!other.equals(file)) {
      lines.add(Bundle.SWITCH + other);
      file = other;
    }
  }

  int lineCount() {
    return lines.size();
  }

  /** The lines from {@code start} up to {@code end}. */
  String text(int start, int end) {
    return lines.subList(start, end).stream().map(line -> line + "\n").collect(joining());
  }

  /** Whether a variable is mentioned anywhere but where it was introduced. */
  boolean mentionsAgain(String variable) {
    var word = Pattern.compile("\\b" + variable + "\\b");
    return lines.stream().filter(line -> word.matcher(line).find()).count() > 1;
  }
}
