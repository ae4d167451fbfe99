package codelang.codegen.emit;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Site;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.stringtemplate.v4.ST;

/** The statements of one C function in the making, and the instruction that they are for. */
final class Body {
  private final Unit unit;
  private final Map<String, Set<String>> locals = new LinkedHashMap<>();
  private final List<ST> lines = new ArrayList<>();
  private List<ST> statements = new ArrayList<>();
  private Instruction instruction = Instruction.of(Op.UNREACHABLE, null);
  private boolean hot;

  Body(Unit unit) {
    this.unit = unit;
  }

  Unit unit() {
    return unit;
  }

  /** Ends the line of C for an instruction, which a debugger then takes for that line of Code. */
  void endLine(@Nullable Site site) {
    if (site != null && !statements.isEmpty()) {
      lines.add(unit.templates().of("sourceLine", site.line(), C.quote(site.file()), statements));
    } else if (!statements.isEmpty()) {
      lines.add(
          statements.size() == 1 ? statements.get(0) : unit.templates().of("line", statements));
    }
    statements = new ArrayList<>();
  }

  ST finish(String signature) {
    endLine(null);
    var all = new ArrayList<ST>();
    locals.forEach(
        (type, names) ->
            all.add(
                unit.templates()
                    .of("statement", "CODE_RT_LOCAL " + type + " " + String.join(", ", names))));
    all.addAll(lines);
    return unit.templates().of("function", signature, all);
  }

  /** Declares a local once, among the others of its type. */
  private void declare(String declaration) {
    int space = declaration.indexOf(' ');
    locals
        .computeIfAbsent(declaration.substring(0, space), type -> new LinkedHashSet<>())
        .add(declaration.substring(space + 1));
  }

  void begin(Instruction next, boolean isHot) {
    instruction = next;
    hot = isHot;
  }

  /** Whether inline code is worth its size and the C compiler's time here. */
  boolean isHot() {
    return hot;
  }

  void add(String template, Object... arguments) {
    statements.add(unit.templates().of(template, arguments));
  }

  void run(String statement) {
    add("statement", statement);
  }

  void assign(String target, String value) {
    add("assignment", target, value);
  }

  /** Adds a compound statement, whose body is what {@code contents} adds. */
  void nest(String template, String head, Runnable contents) {
    List<ST> outer = statements;
    List<ST> inner = new ArrayList<>();
    statements = inner;
    contents.run();
    statements = outer;
    add(template, head, inner);
  }

  /** Declares a local that no value lives in from one instruction to the next. */
  String scratch(String type, String name) {
    declare(type + " " + name);
    return name;
  }

  /** Evaluates an expression once, into scratch. */
  String hold(Repr repr, String expression) {
    String name = repr.name().toLowerCase(Locale.ROOT);
    declare(repr.declare(name));
    assign(name, expression);
    return name;
  }

  String name(Register register) {
    return (register.name().isEmpty() ? "v" : "v_" + C.mangle(register.name()) + "_")
        + register.id();
  }

  /** The name of a register that is about to be assigned. */
  String target(Register register) {
    String name = name(register);
    declare(Repr.of(register.type()).declare(name));
    return name;
  }

  String value(Value value, Repr repr) {
    if (value instanceof Register register) {
      return Repr.of(register.type()).convert(name(register), repr);
    } else if (value instanceof Constant.Numeric number && repr == Repr.REAL) {
      return C.real(number.value());
    } else if (value instanceof Constant.Numeric number && repr == Repr.INTEGER) {
      return C.integer(number.value());
    } else if (repr == Repr.BOOLEAN && value.type().isOnly(Kinds.BOOLEAN)) {
      return value.toString();
    }
    return Repr.BOXED.convert(unit.data().boxed((Constant) value), repr);
  }

  String operand(int index, Repr repr) {
    return value(instruction.operand(index), repr);
  }

  String boxed(int index) {
    return operand(index, Repr.BOXED);
  }

  /** The operands from {@code first} on, boxed. */
  List<String> boxedFrom(int first) {
    var boxed = new ArrayList<String>();
    for (int i = first; i < instruction.operands().size(); i++) {
      boxed.add(boxed(i));
    }
    return boxed;
  }

  /** A call with all the operands, boxed. */
  String callWithOperands(String function) {
    return C.call(function, String.join(", ", boxedFrom(0)));
  }

  void result(int index, Repr repr, String expression) {
    Register result = instruction.results().get(index);
    assign(target(result), repr.convert(expression, Repr.of(result.type())));
  }

  void result(Repr repr, String expression) {
    result(0, repr, expression);
  }

  /** Takes the result from an expression that is {@code CODE_RT_FAILED} when it fails. */
  void resultOrFailure(String expression) {
    if (!instruction.hasExit()) {
      result(Repr.BOXED, expression);
      return;
    }
    Register result = instruction.result();
    if (Repr.of(result.type()) == Repr.BOXED) {
      result(Repr.BOXED, expression);
      exitUnless(name(result) + " != CODE_RT_FAILED");
    } else {
      String held = hold(Repr.BOXED, expression);
      exitUnless(held + " != CODE_RT_FAILED");
      result(Repr.BOXED, held);
    }
  }

  void exitUnless(String condition) {
    exitUnless(List.of(condition), null);
  }

  /**
   * Takes the instruction's exit, if it has one, unless all the conditions hold.
   *
   * @param report a call that then makes the failure pending, if testing has not
   */
  void exitUnless(List<String> conditions, @Nullable String report) {
    if (!instruction.hasExit() || conditions.isEmpty()) {
      return;
    }
    nest(
        "when",
        C.call("CODE_RT_UNLIKELY", "!(" + String.join(" && ", conditions) + ")"),
        () -> {
          if (report != null) {
            run(report);
          }
          if (instruction.op().fails()) {
            Site site = instruction.site();
            run(
                site == null
                    ? C.call("code_rt_failed_at", "NULL", "false")
                    : C.call("code_rt_failed_at", unit.site(site), "" + site.inHandler()));
          }
          follow(instruction.exit());
        });
  }

  /** Gives an edge's arguments to its target, and goes there. */
  void follow(Edge edge) {
    pass(edge);
    run("goto " + edge.target());
  }

  /** The assignments are simultaneous, so one that reads what another writes goes by a copy. */
  void pass(Edge edge) {
    List<Register> parameters = edge.target().parameters();
    var delayed = new LinkedHashMap<String, String>();
    for (int i = 0; i < parameters.size(); i++) {
      Register parameter = parameters.get(i);
      Value argument = edge.arguments().get(i);
      Repr repr = Repr.of(parameter.type());
      if (argument == parameter) {
        continue;
      }
      if (edge.arguments().lastIndexOf(parameter) > i) {
        String copy = "next_" + name(parameter);
        declare(repr.declare(copy));
        assign(copy, value(argument, repr));
        delayed.put(target(parameter), copy);
      } else {
        assign(target(parameter), value(argument, repr));
      }
    }
    delayed.forEach(this::assign);
  }

  /** The conditions, none or one, under which an operand is of these kinds. */
  List<String> conditionsFor(int index, int kinds) {
    return instruction.type(index).isOnly(kinds) ? List.of() : List.of(isKind(index, kinds));
  }

  /** A test of an operand's kind, with no more comparisons than its type calls for. */
  String isKind(int index, int kinds) {
    Type type = instruction.type(index);
    int possible = type.kinds();
    String boxed = boxed(index);
    int others = possible & ~kinds;
    // Without inference every register is typed as any value, even one that holds none yet.
    if (others == Kinds.ABSENT || kinds == Kinds.ANY) {
      return C.binary(boxed, "!=", "CODE_RT_ABSENT");
    }
    if (others == 0) {
      return "true";
    }
    if (kinds == Kinds.TRUE && type.isOnly(Kinds.BOOLEAN)) {
      return operand(index, Repr.BOOLEAN);
    }
    var tests = new StringJoiner(" || ", "(", ")").setEmptyValue("false");
    int wanted = possible & kinds;
    for (int kind :
        new int[] {
          Kinds.NUMBER, Kinds.BOOLEAN, Kinds.NULL, Kinds.STRING, Kinds.ARRAY, Kinds.OBJECT
        }) {
      if ((wanted & kind) != 0) {
        tests.add(kindTest(kinds & kind, boxed));
      }
    }
    return tests.toString();
  }

  private static String kindTest(int kind, String boxed) {
    return switch (kind) {
      case Kinds.NUMBER -> C.call("code_rt_is_number", boxed);
      case Kinds.BOOLEAN -> C.call("code_rt_is_boolean", boxed);
      case Kinds.TRUE -> boxed + " == CODE_RT_TRUE";
      case Kinds.NULL -> boxed + " == CODE_RT_NULL";
      case Kinds.STRING -> C.call("code_rt_is_string", boxed);
      case Kinds.ARRAY -> C.call("code_rt_is_array", boxed);
      default -> C.call("code_rt_is_object", boxed);
    };
  }

  /** Whether an operand, if it is a Number, is an integer. */
  boolean hasIntegers(int index) {
    return instruction.type(index).only(Kinds.NUMBER).isInteger();
  }

  /** An operand that is a Number, as a bound of a range. */
  String bound(int index, String low, String high) {
    return hasIntegers(index)
        ? C.call("code_rt_clamp", operand(index, Repr.INTEGER), low, high)
        : C.call("code_rt_clamp_real", operand(index, Repr.REAL), low, high);
  }

  /** The operands from {@code first} on, as integers. */
  List<String> integersFrom(int first) {
    var integers = new ArrayList<String>();
    for (int i = first; i < instruction.operands().size(); i++) {
      integers.add(operand(i, Repr.INTEGER));
    }
    return integers;
  }

  /** An operand as a position, which is out of range unless it is a whole Number. */
  String position(int index) {
    return instruction.type(index).isInteger()
        ? operand(index, Repr.INTEGER)
        : C.call("code_rt_position", operand(index, Repr.REAL));
  }
}
