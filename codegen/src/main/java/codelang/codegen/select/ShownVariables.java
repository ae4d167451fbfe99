package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;

import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Shown;
import codelang.codegen.low.DebugNames;
import codelang.codegen.low.Declaration;
import codelang.codegen.low.Expr;
import codelang.codegen.low.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Gives one function the C variables that a debugger shows for its Code variables, as the runtime's
 * {@code debug/variables.h} describes.
 *
 * <p>A debugger stops before a function's first statement, and at the lowest address of a line in
 * each scope. So that it never finds a variable holding rubbish, they have a scope of their own,
 * and what sets them up comes last in it.
 */
final class ShownVariables {
  private static final Expr ABSENT = name("CODE_RT_ABSENT");
  private static final String SET_UP = "set_up";
  private static final String START = "start";

  private final Function function;
  private final Set<String> variables = new LinkedHashSet<>();
  private final Expr list;
  private final Expr count;

  ShownVariables(Function function, Locals locals) {
    this.function = function;
    for (Register parameter : function.parameters()) {
      variables.add(parameter(parameter));
    }
    for (Instruction show : function.instructions(Op.SHOW)) {
      Shown shown = show.attribute(Shown.class);
      if (!shown.shared()) {
        variables.add(identifier(shown.name()));
      }
    }
    int size = function.parameters().size() + variables.size();
    list = locals.scratch("CodeRtValue *", "shown", "[" + Math.max(1, size) + "]");
    count = locals.scratch("uint32_t", "shown_count");
  }

  private static String identifier(String name) {
    return DebugNames.spelt(DebugNames.of(name));
  }

  /** The C parameter keeps the field as it came, for a backtrace. */
  static String parameter(Register parameter) {
    boolean isIgnored = parameter.name().equals(Locals.GROUP);
    return isIgnored ? "code_rt_ignored" + parameter.id() : identifier(parameter.name());
  }

  static void show(Selection out) {
    Shown shown = out.instruction().attribute(Shown.class);
    Expr variable =
        shown.shared() ? out.unit().shown(shown.name()) : name(identifier(shown.name()));
    Expr value = out.instruction().operands().isEmpty() ? ABSENT : out.operand(0, Repr.BOXED);
    out.run(call("code_rt_show", variable.address(), value));
  }

  /** What must run before each return. */
  Statement leaving() {
    return new Statement.Evaluate(call("code_rt_hide", list, count));
  }

  /** Puts the variables around a body that has taken its parameters, all at the line given. */
  List<Statement> around(List<Statement> body, Statement.SourceLine header, Locals locals) {
    var outer = new ArrayList<Statement>();
    int slot = 0;
    for (Register parameter : function.parameters()) {
      Expr given = name(parameter(parameter));
      outer.add(declare(slot++, given, given));
    }
    var inner = new ArrayList<Statement>();
    inner.add(new Statement.Target(START));
    inner.add(new Statement.Assign(count, integer(slot + variables.size())));
    inner.addAll(body);
    inner.addAll(List.of(header, new Statement.Target(SET_UP)));
    int position = 0;
    for (String variable : variables) {
      boolean isField = position < function.parameters().size();
      Expr initial = isField ? locals.of(function.parameters().get(position++)) : ABSENT;
      inner.add(declare(slot++, name(variable), initial));
    }
    for (Statement statement : body) {
      if (statement instanceof Statement.Target target) {
        inner.add(new Statement.Evaluate(call("CODE_RT_KEEP_LABEL", name(target.label()))));
      }
    }
    inner.add(new Statement.Goto(START));
    // clang describes no variable whose declaration it sees cannot be reached.
    outer.add(new Statement.Assign(count, integer(0)));
    outer.add(new Statement.If(Expr.not(count), List.of(new Statement.Goto(SET_UP))));
    outer.add(new Statement.Scope(variables.stream().map(Repr.BOXED::declare).toList(), inner));
    return outer;
  }

  private Statement declare(int slot, Expr variable, Expr initial) {
    return new Statement.Assign(
        list.at(integer(slot)), call("code_rt_show_first", variable.address(), initial));
  }

  /**
   * Defines a shared variable. It is static, since its name may be that of a C function, and so
   * must be in a unit that calls none.
   */
  static void defineShared(String name, Unit unit) {
    String identifier = DebugNames.of(name);
    unit.define("static CodeRtValue", DebugNames.spelt(identifier), ABSENT);
    unit.define(new Declaration.Alias(Symbols.shown(name), identifier));
  }
}
