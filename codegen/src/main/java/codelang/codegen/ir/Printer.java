package codelang.codegen.ir;

import java.util.List;
import java.util.Locale;

/** The IR as text, for {@code --emit ir} and for tests. */
public final class Printer {
  private final StringBuilder out = new StringBuilder();

  private Printer() {}

  public static String print(Program program) {
    var printer = new Printer();
    for (Global global : program.globals()) {
      printer.out.append("global ").append(global).append(": ").append(global.type());
      printer.out.append(global.mayBeReadEarly() ? "\n" : ", assigned before use\n");
    }
    program.functions().forEach(printer::function);
    return printer.out.toString();
  }

  public static String print(Function function) {
    var printer = new Printer();
    printer.function(function);
    return printer.out.toString();
  }

  private void function(Function function) {
    out.append(out.isEmpty() ? "" : "\n").append("function ").append(function);
    String role = function.role() + ", " + function.tier() + (function.isHot() ? ", hot" : "");
    out.append(" [").append(role.toLowerCase(Locale.ROOT)).append(']');
    out.append(function.resultTypes().isEmpty() ? "" : " -> " + list(function.resultTypes()));
    out.append('\n');
    for (Block block : function.blocks()) {
      out.append(block);
      if (!block.parameters().isEmpty()) {
        out.append('(').append(typed(block.parameters())).append(')');
      }
      out.append(block.isCold() ? ": cold\n" : ":\n");
      block.instructions().forEach(this::instruction);
    }
  }

  private void instruction(Instruction instruction) {
    out.append("    ");
    if (!instruction.results().isEmpty()) {
      out.append(typed(instruction.results())).append(" = ");
    }
    out.append(instruction.op());
    if (instruction.attribute() != null) {
      out.append('[').append(instruction.attribute()).append(']');
    }
    if (!instruction.operands().isEmpty()) {
      out.append(' ').append(list(instruction.operands()));
    }
    String separator = " -> ";
    for (Edge edge : instruction.edges()) {
      out.append(separator).append(edge.target());
      out.append(edge.arguments().isEmpty() ? "" : "(" + list(edge.arguments()) + ")");
      separator = instruction.hasExit() ? " else " : ", ";
    }
    Site site = instruction.site();
    if (site != null && !instruction.results().isEmpty()) {
      out.append("  | ").append(site.file()).append(':').append(site.line());
    }
    out.append('\n');
  }

  private static String typed(List<Register> registers) {
    return list(registers.stream().map(register -> register + ": " + register.type()).toList());
  }

  private static String list(List<?> items) {
    return String.join(", ", items.stream().map(Object::toString).toList());
  }
}
