package codelang.compiler.lower;

import static codelang.compiler.check.AnswerUses.EXCEPTION;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Target;
import codelang.compiler.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells the runtime where each Exception arises, which emits it comes back through, and where it
 * goes unexamined. An Exception always leaves a handler by the exit, as a failure does. That keeps
 * the usual answers apart, and all of this off the path of an emit that succeeds.
 */
final class Failures {
  private static final String AROSE = "code_rt_arose_at";

  private final Frame frame;
  private final Builder out;

  Failures(Frame frame) {
    this.frame = frame;
    out = frame.out();
  }

  /** Follows the making of any object literal. */
  void made(Expr.ObjectLiteral literal, Value object) {
    if (EXCEPTION.equals(literal.literalClass())) {
      note(literal.span(), AROSE, object);
    }
  }

  /** Ends a handler with the value of a {@code return}, which is a particle. */
  void leave(Stmt.Return exit, Value answer) {
    String className =
        exit.value() instanceof Expr.ObjectLiteral literal ? literal.literalClass() : null;
    if (className == null) {
      Block usual = branchOnException(answer);
      note(exit.span(), isStored(exit.value()) ? AROSE : "code_rt_returned_at", answer);
      out.leave(Op.ESCAPE, List.of(answer));
      out.continueIn(usual);
    } else if (className.equals(EXCEPTION)) {
      Block failed = out.newColdBlock();
      out.jump(failed);
      Block after = out.current();
      out.continueIn(failed);
      out.leave(Op.ESCAPE, List.of(answer));
      out.continueIn(after);
      return;
    }
    out.leave(Op.RETURN, List.of(answer));
  }

  /** What a top-level variable holds may be returned many times, and each is a new failure. */
  private static boolean isStored(Expr value) {
    if (value instanceof Expr.Field || value instanceof Expr.Index) {
      return isStored(value.operands().get(0));
    }
    return value instanceof Expr.Read read && read.variable().isTopLevel();
  }

  /** Lowers an {@code assert} so that its failure in a handler is known for what it is. */
  void asserting(Stmt.Assert assertion, Runnable lower) {
    if (frame.isHandler()) {
      frame.onFailure(lower, () -> note(assertion.span(), "code_rt_assert_failed_at"));
    } else {
      lower.run();
    }
  }

  /** For an answer that may be an Exception, although it came by no exit. */
  void answered(Stmt.Emit emit, Value answer) {
    if (noteFor(emit) != null) {
      Block after = branchOnException(answer);
      failed(emit, answer);
      out.jump(after);
      out.continueIn(after);
    }
  }

  /** For an answer that is an Exception. */
  void failed(Stmt.Emit emit, Value exception) {
    String function = noteFor(emit);
    if (function == null) {
      return;
    }
    Block after = out.newBlock();
    for (String field : frame.program().answerUses().ownExceptionFields(emit)) {
      Block lacking = out.newBlock();
      Value taken = out.certain(Op.FIELD, exception, Constant.of(field));
      out.branch(out.value(Op.IS_KIND, Kinds.NULL, List.of(taken)), lacking, after);
      out.continueIn(lacking);
    }
    note(emit.span(), function, exception);
    out.jump(after);
    out.continueIn(after);
  }

  private @Nullable String noteFor(Stmt.Emit emit) {
    boolean toHandler =
        emit.target() instanceof Target.This || emit.target() instanceof Target.Base;
    return switch (frame.program().answerUses().use(emit)) {
      case UNEXAMINED -> toHandler ? "code_rt_unexamined" : "code_rt_refusal_unexamined";
      case IGNORED -> toHandler ? "code_rt_ignored" : null;
      case EXAMINED -> null;
      case KEPT -> toHandler ? "code_rt_came_back_at" : AROSE;
    };
  }

  /** Goes on in a cold block for an Exception, and returns the block for any other value. */
  private Block branchOnException(Value value) {
    Block failed = out.newColdBlock();
    Block usual = out.newBlock();
    out.branch(out.value(Op.IS_CLASS, EXCEPTION, List.of(value)), failed, usual);
    out.continueIn(failed);
    return usual;
  }

  private void note(Span place, String function, Value... operands) {
    frame.at(place).perform(Op.NOTE, function, operands);
  }
}
