package codelang.codegen.select;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.low.Expr;
import codelang.codegen.low.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The statements of one C function in the making, and the edges between its blocks. */
final class Body {
  private final Unit unit;
  private final Locals locals;
  private List<Statement> statements = new ArrayList<>();

  /** The tests that have no variable, because the next instruction is their only user. */
  private final Map<Register, Expr> unstored = new HashMap<>();

  Body(Unit unit, Locals locals) {
    this.unit = unit;
    this.locals = locals;
  }

  Unit unit() {
    return unit;
  }

  Locals locals() {
    return locals;
  }

  List<Statement> statements() {
    return statements;
  }

  void add(Statement statement) {
    statements.add(statement);
  }

  void run(Expr expression) {
    add(new Statement.Evaluate(expression));
  }

  void assign(Expr target, Expr value) {
    add(new Statement.Assign(target, value));
  }

  /** The statements that {@code contents} adds, which are kept out of the function. */
  List<Statement> collect(Runnable contents) {
    List<Statement> outer = statements;
    List<Statement> inner = new ArrayList<>();
    statements = inner;
    contents.run();
    statements = outer;
    return inner;
  }

  void when(Expr condition, Runnable contents) {
    List<Statement> body = collect(contents);
    add(new Statement.If(condition, body));
  }

  void leaveUnstored(Register truth, Expr test) {
    unstored.put(truth, test);
  }

  Expr value(Value value, Repr repr) {
    if (value instanceof Register register) {
      Expr test = unstored.get(register);
      return locals.repr(register).convert(test != null ? test : locals.of(register), repr);
    }
    return unit.data().value((Constant) value, repr);
  }

  /** Gives an edge's arguments to its target, and goes there. */
  void follow(Edge edge) {
    pass(edge);
    add(new Statement.Goto(edge.target().toString()));
  }

  /** The assignments are simultaneous, so one that another still reads goes by a copy. */
  void pass(Edge edge) {
    List<Register> parameters = edge.target().parameters();
    if (parameters.isEmpty()) {
      return;
    }
    var lastReads = new HashMap<Register, Integer>();
    for (int i = 0; i < parameters.size(); i++) {
      if (edge.arguments().get(i) instanceof Register argument) {
        lastReads.put(locals.holder(argument), i);
      }
    }
    var delayed = new ArrayList<Statement>();
    for (int i = 0; i < parameters.size(); i++) {
      Register parameter = parameters.get(i);
      Value argument = edge.arguments().get(i);
      if (argument instanceof Register source && locals.holder(source) == parameter) {
        continue;
      }
      Repr repr = locals.repr(parameter);
      Expr target = locals.of(parameter);
      if (lastReads.getOrDefault(parameter, -1) > i) {
        Expr copy = locals.scratch(repr.type(), "next_" + Locals.spelling(parameter));
        delayed.add(new Statement.Assign(target, copy));
        target = copy;
      }
      assign(target, value(argument, repr));
    }
    statements.addAll(delayed);
  }
}
