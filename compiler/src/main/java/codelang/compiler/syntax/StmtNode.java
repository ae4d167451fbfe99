package codelang.compiler.syntax;

import codelang.compiler.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as written. The span of one with a body covers only its header. */
public sealed interface StmtNode {
  Span span();

  /** The statements nested in this one. */
  default List<StmtNode> body() {
    return List.of();
  }

  /** {@code name ∈ label = value}, or {@code +=} if it {@code adds}. */
  record Assign(Span span, Name name, @Nullable LabelNode label, boolean adds, ExprNode value)
      implements StmtNode {}

  /** {@code name.a[i] = value}, or {@code +=} if it {@code adds}. */
  record AssignPart(Span span, Name name, List<Step> steps, boolean adds, ExprNode value)
      implements StmtNode {}

  /** {@code [key]}, or {@code .key} if it is {@code dotted}. */
  record Step(Span span, ExprNode key, boolean dotted) {}

  /** Edition 1's {@code let}, which always makes a new variable. */
  record Let(Span span, Name name, boolean exported, ExprNode value) implements StmtNode {}

  /** {@code assert condition}. */
  record Assert(Span span, ExprNode condition) implements StmtNode {}

  /** {@code if condition}. Edition 1's bare block is {@code if true}. */
  record If(Span span, ExprNode condition, List<StmtNode> body) implements StmtNode {}

  /** {@code loop}, with or without {@code over}. */
  record Loop(Span span, @Nullable Iteration iteration, List<StmtNode> body) implements StmtNode {}

  /** {@code key, value over container}. */
  record Iteration(@Nullable Name key, Name value, ExprNode container) {}

  /** {@code break}. */
  record Break(Span span) implements StmtNode {}

  /** {@code continue}. */
  record Continue(Span span) implements StmtNode {}

  /** {@code return value}. */
  record Return(Span span, ExprNode value) implements StmtNode {}

  /**
   * {@code emit particle to target}, with at most one of {@code get answer} and {@code get { fields
   * }}. The target is a name or one of the keywords {@code this}, {@code base} and {@code core}.
   */
  record Emit(
      Span span,
      ExprNode particle,
      Token target,
      @Nullable Name answer,
      @Nullable List<Field> fields)
      implements StmtNode {}

  /** {@code name ∈ label as variable} in a field list. */
  record Field(Span span, Name name, @Nullable LabelNode label, Name variable) {}

  /** {@code Name { fields } => body}. */
  record Handler(Span span, Name className, List<Field> fields, List<StmtNode> body)
      implements StmtNode {}

  /** {@code type Name = label}. */
  record TypeDefinition(Span span, Name name, LabelNode label) implements StmtNode {}

  /** A {@code link} at top level, which is resolved when the program is built. */
  record TopLevelLink(Span span, String reference, @Nullable Name alias) implements StmtNode {}

  /** A {@code link} in a body. */
  record Link(Span span, ExprNode path, Name alias) implements StmtNode {}

  /** {@code unlink address}. */
  record Unlink(Span span, ExprNode address) implements StmtNode {}

  /**
   * What is left of a statement with a syntax error. It might have introduced any of the {@code
   * names} in it, so no later use of one is worth another error.
   */
  record Broken(Span span, List<String> names, List<StmtNode> body) implements StmtNode {}
}
