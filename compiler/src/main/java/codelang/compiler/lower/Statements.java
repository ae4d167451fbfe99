package codelang.compiler.lower;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Check;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Mark;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Service;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Shape;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Variable;
import codelang.loader.LinkTarget;
import codelang.loader.bundled.BundledModules;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Lowers statements. */
final class Statements {

  private record LoopExits(Block next, Block done) {}

  private final Frame frame;
  private final Builder out;
  private final Expressions expressions;
  private final Failures failures;
  private final Deque<LoopExits> loops = new ArrayDeque<>();

  Statements(Frame frame) {
    this.frame = frame;
    out = frame.out();
    expressions = new Expressions(frame);
    failures = new Failures(frame);
  }

  void lower(List<Stmt> statements) {
    for (Stmt statement : statements) {
      frame.program().reach(frame.at(statement.span()));
      Showing.around(frame, statement, () -> lower(statement));
    }
  }

  private void lower(Stmt statement) {
    if (statement instanceof Stmt.Assign assign) {
      frame.write(assign.variable(), expressions.value(assign.value()));
    } else if (statement instanceof Stmt.AssignPart assign) {
      new PartAssignment(frame, expressions, assign).lower();
    } else if (statement instanceof Stmt.Emit emit) {
      new Emits(frame, expressions, emit).lower();
    } else if (statement instanceof Stmt.If branch) {
      Block body = out.newBlock();
      Block after = out.newBlock();
      expressions.branch(branch.condition(), Check.IF, body, after);
      out.continueIn(body);
      lower(branch.body());
      out.jump(after);
      out.continueIn(after);
    } else if (statement instanceof Stmt.Loop loop) {
      Block start = startLoop();
      loopBody(loop.body(), start, out.newBlock(), () -> {});
    } else if (statement instanceof Stmt.LoopOver loop) {
      loopOver(loop);
    } else if (statement instanceof Stmt.Break) {
      out.jump(loops.getFirst().done());
    } else if (statement instanceof Stmt.Continue) {
      out.jump(loops.getFirst().next());
    } else if (statement instanceof Stmt.Return exit) {
      failures.leave(exit, expressions);
    } else if (statement instanceof Stmt.Assert assertion) {
      failures.asserting(assertion, () -> assertion(assertion));
    } else {
      link(statement);
    }
  }

  private Block startLoop() {
    Block start = out.newBlock();
    out.jump(start);
    out.continueIn(start);
    return start;
  }

  private void iteration(List<Stmt> body, Block done) {
    Block next = out.newBlock();
    loops.push(new LoopExits(next, done));
    lower(body);
    loops.pop();
    out.jump(next);
    out.continueIn(next);
    Drains.addToLoop(frame);
  }

  private void loopBody(List<Stmt> body, Block start, Block done, Runnable step) {
    iteration(body, done);
    step.run();
    out.jump(start);
    out.continueIn(done);
  }

  private void unrolled(Stmt.LoopOver loop, Expr.ArrayLiteral literal) {
    var elements = new ArrayList<Value>();
    expressions
        .values(literal.elements())
        .forEach(element -> elements.add(out.certain(Op.COPY, element)));
    Block done = out.newBlock();
    for (int i = 0; i < elements.size(); i++) {
      Variable key = loop.key();
      if (key != null) {
        frame.write(key, Constant.of(i));
      }
      frame.write(loop.value(), elements.get(i));
      iteration(loop.body(), done);
    }
    out.jump(done);
    out.continueIn(done);
  }

  private void loopOver(Stmt.LoopOver loop) {
    boolean mayRepeat = frame.isHandler() || !loops.isEmpty();
    if (mayRepeat
        && frame.program().isOptimised()
        && loop.container() instanceof Expr.ArrayLiteral literal
        && Unrolling.isWorthIt(loop)) {
      unrolled(loop, literal);
      return;
    }
    Register container = out.certain(Op.COPY, expressions.value(loop.container()));
    frame.at(loop.container().span()).perform(Op.EXPECT, Check.LOOP, container);
    Register size = out.certain(Op.LENGTH, container);
    Register position = out.function().newRegister();
    out.assign(position, Constant.of(0));
    Block start = startLoop();
    Block body = out.newBlock();
    Block done = out.newBlock();
    out.branch(out.certain(Op.LESS, position, size), body, done);
    out.continueIn(body);
    Variable key = loop.key();
    if (key != null) {
      frame.write(key, out.certain(Op.KEY_AT, container, position));
    }
    frame.write(loop.value(), out.certain(Op.VALUE_AT, container, position));
    loopBody(
        loop.body(),
        start,
        done,
        () ->
            out.assign(
                position,
                out.add(Op.ADD, Mark.POSITION, List.of(position, Constant.of(1)), 1, null).get(0)));
  }

  private void assertion(Stmt.Assert assertion) {
    if (assertion.condition() instanceof Expr.Binary binary && binary.operator().isComparison()) {
      Value left = expressions.value(binary.left());
      Value right = expressions.value(binary.right());
      Value holds = expressions.operate(binary, left, right);
      frame.at(assertion.span()).perform(Op.EXPECT, Check.COMPARISON, holds, left, right);
    } else {
      Value holds = expressions.truth(assertion.condition(), Check.ASSERT);
      frame.at(assertion.span()).perform(Op.EXPECT, Check.ASSERTION, holds);
    }
  }

  private void link(Stmt statement) {
    Lowering program = frame.program();
    if (statement instanceof Stmt.LinkNative link) {
      Value exports = out.value(Op.MAKE_RECORD, Shape.EMPTY, List.of());
      if (!link.repeated()) {
        var open = new Service("code_rt_link_open", link.link().index(), program.isLibrary());
        exports = out.at(null).value(Op.SERVICE, open, List.of());
        out.perform(Op.STORE, program.linked(link.link()), Constant.TRUE);
      }
      if (!(link.link().module() instanceof LinkTarget.Bundled bundled)) {
        program.arrivals().allowAny();
        program.drains().noteStart(frame);
      } else if (program.isLibrary() && !program.modules().get(bundled.name()).pure()) {
        program.drains().noteStart(frame); // Its host may stand in for the module.
      }
      frame.write(link.alias(), exports);
    } else if (statement instanceof Stmt.Link link) {
      List<Value> operands =
          List.of(expressions.value(link.path()), Constant.of(link.address().name()));
      if (!namesPureModule(link.path())) {
        program.arrivals().allowAny();
        program.drains().noteStart(frame);
      }
      frame.write(
          link.address(),
          frame
              .at(link.span())
              .value(Op.SERVICE, new Service("code_rt_address_open", -1, true), operands));
    } else {
      Value address = expressions.value(((Stmt.Unlink) statement).address());
      frame
          .at(statement.span())
          .perform(Op.SERVICE, new Service("code_rt_address_close", -1, true), address);
    }
  }

  private boolean namesPureModule(Expr path) {
    return path instanceof Expr.StringLiteral name
        && BundledModules.NAMES.contains(name.value())
        && frame.program().modules().get(name.value()).pure();
  }
}
