package codelang.compiler.resolve;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.resolve.Occurrence.Role;
import codelang.compiler.source.Limits;
import codelang.compiler.syntax.Edition;
import codelang.compiler.syntax.ExprNode;
import codelang.compiler.syntax.LabelNode;
import codelang.compiler.syntax.Name;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves the names in one file's expressions, and limits how deep those are. */
final class ExprResolver {
  private static final String LENGTH = "length";

  private final Scope scope;
  private final Types types;
  private final Refusals refusals;
  private final Indexer indexer;
  private int depth;
  private boolean wasTooDeep;

  ExprResolver(Scope scope, Types types, Refusals refusals, Indexer indexer) {
    this.scope = scope;
    this.types = types;
    this.refusals = refusals;
    this.indexer = indexer;
  }

  Expr resolve(ExprNode node) {
    return resolve(node, false);
  }

  /** Resolves an index or a range's bound, where edition 2 gives {@code length} a meaning. */
  Expr index(ExprNode node) {
    return resolve(node, scope.edition() == Edition.TWO);
  }

  @Nullable Annotation annotation(@Nullable LabelNode label) {
    return label == null
        ? null
        : new Annotation(label.span(), types.resolve(label, scope.edition()));
  }

  static Expr.Constant constant(ExprNode.Constant node) {
    if (node instanceof ExprNode.NumberLiteral number) {
      return new Expr.NumberLiteral(node.span(), number.value());
    } else if (node instanceof ExprNode.StringLiteral string) {
      return new Expr.StringLiteral(node.span(), string.value());
    } else if (node instanceof ExprNode.BooleanLiteral truth) {
      return new Expr.BooleanLiteral(node.span(), truth.value());
    }
    return new Expr.NullLiteral(node.span());
  }

  private Expr resolve(ExprNode node, boolean inIndex) {
    if (depth == Limits.EXPRESSION_DEPTH) {
      return refuseDepth(node);
    }
    depth++;
    Expr resolved = operation(node, inIndex);
    depth--;
    wasTooDeep &= depth > 0;
    return resolved;
  }

  private Expr refuseDepth(ExprNode node) {
    if (!wasTooDeep) {
      refusals.add(
          node.span(),
          "this expression is deeper than the limit of " + Limits.EXPRESSION_DEPTH,
          "split it over several statements");
    }
    wasTooDeep = true;
    return new Expr.NullLiteral(node.span());
  }

  /** These are the only nodes through which {@code length} is reached from the top of an index. */
  private Expr operation(ExprNode node, boolean inIndex) {
    if (node instanceof ExprNode.Reference reference) {
      return inIndex && reference.name().equals(LENGTH)
          ? new Expr.Length(node.span())
          : read(reference);
    } else if (node instanceof ExprNode.Binary binary) {
      Expr left = resolve(binary.left(), inIndex);
      return new Expr.Binary(
          node.span(), binary.operator(), left, resolve(binary.right(), inIndex));
    } else if (node instanceof ExprNode.Negate negate) {
      return new Expr.Negate(node.span(), resolve(negate.operand(), inIndex));
    } else if (node instanceof ExprNode.Not not) {
      return new Expr.Not(node.span(), resolve(not.operand(), inIndex));
    }
    return operand(node);
  }

  private Expr operand(ExprNode node) {
    if (node instanceof ExprNode.Constant constant) {
      return constant(constant);
    } else if (node instanceof ExprNode.Field field) {
      var read = new Expr.Field(node.span(), resolve(field.target()), field.name().text());
      indexer.read(read);
      return read;
    } else if (node instanceof ExprNode.Index index) {
      return new Expr.Index(node.span(), resolve(index.target()), index(index.index()));
    } else if (node instanceof ExprNode.ObjectLiteral object) {
      return object(object);
    } else if (node instanceof ExprNode.ArrayLiteral array) {
      return new Expr.ArrayLiteral(node.span(), resolveAll(array.elements()));
    } else if (node instanceof ExprNode.Interpolation string) {
      List<Expr> parts = resolveAll(string.parts());
      return new Expr.Interpolation(
          node.span(),
          scope.edition() == Edition.ONE
              ? parts.stream().map(ExprResolver::editionOneSplice).toList()
              : parts);
    } else if (node instanceof ExprNode.Member member) {
      Label label = types.resolve(member.label(), scope.edition());
      return new Expr.Member(node.span(), resolve(member.value()), label);
    }
    var range = (ExprNode.Range) node;
    return new Expr.Range(
        node.span(),
        resolve(range.target()),
        index(range.from()),
        range.includesFrom(),
        index(range.to()),
        range.includesTo());
  }

  private static Expr editionOneSplice(Expr part) {
    return part instanceof Expr.Field field
        ? new Expr.FieldOrText(field.span(), editionOneSplice(field.target()), field.name())
        : part;
  }

  private List<Expr> resolveAll(List<ExprNode> nodes) {
    var resolved = new ArrayList<Expr>(nodes.size());
    for (ExprNode node : nodes) {
      resolved.add(resolve(node));
    }
    return List.copyOf(resolved);
  }

  private Expr read(ExprNode.Reference node) {
    Variable variable = scope.find(node.name());
    if (variable == null) {
      variable = scope.standIn(new Name(node.span(), node.name()), advice(node));
    } else {
      indexer.variable(node.span(), variable, Role.READ);
    }
    return new Expr.Read(node.span(), variable);
  }

  private static Diagnostic advice(ExprNode.Reference node) {
    Diagnostic error = Scope.undefined(node.span());
    return switch (node.name()) {
      case LENGTH ->
          error.withHelp(
              "'length' works only in an index; otherwise: emit Length { value = x } to core get n");
      case "nil", "none", "undefined" ->
          error.withHelp("write 'null'").withFix(node.span(), "null");
      default -> error;
    };
  }

  private Expr object(ExprNode.ObjectLiteral node) {
    var entries = new ArrayList<Expr.Entry>();
    Name className = node.className();
    if (className != null) {
      var key = new Expr.StringLiteral(className.span(), Expr.CLASS_KEY);
      var value = new Expr.StringLiteral(className.span(), className.text());
      entries.add(new Expr.Entry(key, null, value));
    }
    for (ExprNode.Entry entry : node.entries()) {
      entries.add(
          new Expr.Entry(resolve(entry.key()), annotation(entry.label()), resolve(entry.value())));
    }
    var literal = new Expr.ObjectLiteral(node.span(), List.copyOf(entries));
    indexer.literal(literal);
    return literal;
  }
}
