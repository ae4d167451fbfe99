package codelang.compiler.lower;

import static codelang.compiler.check.AnswerUses.EXCEPTION;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Check;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Shape;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Target;
import codelang.compiler.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells the runtime where each Exception arises, which emits it comes back through, and where it
 * goes unexamined. An Exception that may be reported leaves its handler by the exit, as a failure
 * does, which keeps all of this off the path of an emit that succeeds.
 */
final class Failures {
  private static final String AROSE = "code_rt_arose_at";

  private final Frame frame;
  private final Builder out;

  Failures(Frame frame) {
    this.frame = frame;
    out = frame.out();
  }

  /** Follows the making of an object literal. */
  void made(Expr.ObjectLiteral literal, Value object) {
    if (EXCEPTION.equals(literal.literalClass())) {
      note(literal.span(), AROSE, object);
    }
  }

  /** Lowers a {@code return}. */
  void leave(Stmt.Return exit, Expressions expressions) {
    if (exit.value() instanceof Expr.ObjectLiteral literal && literal.literalClass() != null) {
      boolean escapes = isTraced() && EXCEPTION.equals(literal.literalClass());
      Value answer = expressions.entries(literal).make(out);
      if (escapes) {
        escapeWith(literal, answer);
      } else {
        out.leave(Op.RETURN, List.of(answer));
      }
      return;
    }
    Value answer = expressions.value(exit.value());
    frame.at(exit.span()).perform(Op.EXPECT, Check.RETURN, answer);
    if (isTraced()) {
      Block usual = branchOn(out.value(Op.IS_CLASS, EXCEPTION, List.of(answer)));
      note(exit.span(), isStored(exit.value()) ? AROSE : "code_rt_returned_at", answer);
      out.leave(Op.ESCAPE, List.of(answer));
      out.continueIn(usual);
    } else if (frame.program().isOptimised()) {
      // A failure that is passed on would blur the type of the usual answers.
      Block usual = branchOn(out.value(Op.IS_SHAPE, Shape.EXCEPTION, List.of(answer)));
      out.leave(Op.ESCAPE, List.of(answer));
      out.continueIn(usual);
    }
    out.leave(Op.RETURN, List.of(answer));
  }

  private boolean isTraced() {
    return frame.program().answerUses().mayBeReported(out.function().name());
  }

  private void escapeWith(Expr.ObjectLiteral literal, Value exception) {
    Block failed = out.newColdBlock();
    out.jump(failed);
    Block unreached = out.current();
    out.continueIn(failed);
    made(literal, exception);
    out.leave(Op.ESCAPE, List.of(exception));
    out.continueIn(unreached);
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
      Block after = branchOn(out.value(Op.IS_CLASS, EXCEPTION, List.of(answer)));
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
    String passedOn = toHandler ? "code_rt_came_back_at" : AROSE;
    return switch (frame.program().answerUses().use(emit)) {
      case UNEXAMINED -> toHandler ? "code_rt_unexamined" : "code_rt_refusal_unexamined";
      case IGNORED -> toHandler ? "code_rt_ignored" : null;
      case EXAMINED -> null;
      case RETURNED -> isTraced() ? passedOn : null;
      case KEPT -> passedOn;
    };
  }

  /** Goes on in a cold block if the test holds, and returns the block for when it does not. */
  private Block branchOn(Value isException) {
    Block failed = out.newColdBlock();
    Block usual = out.newBlock();
    out.branch(isException, failed, usual);
    out.continueIn(failed);
    return usual;
  }

  private void note(Span place, String function, Value... operands) {
    frame.at(place).perform(Op.NOTE, function, operands);
  }
}
