package codelang.compiler.syntax;

import java.util.ArrayList;
import java.util.HashSet;
import org.jspecify.annotations.Nullable;

/** Parses labels. In edition 1 a label is only a name or {@code null}. */
final class LabelParser {
  private final TokenCursor in;

  LabelParser(TokenCursor in) {
    this.in = in;
  }

  // note = [ "∈" label ], which edition 1 reads and drops
  @Nullable LabelNode note() {
    if (!in.accept(TokenKind.IN)) {
      return null;
    }
    LabelNode label = label();
    return in.isEditionOne() ? null : label;
  }

  // label = part { "∪" [NL] part }
  LabelNode label() {
    if (in.isEditionOne()) {
      return in.at(TokenKind.NULL) ? exactly() : named();
    }
    Token first = in.peek();
    LabelNode part = part();
    if (!in.at(TokenKind.UNION)) {
      return part;
    }
    var alternatives = new ArrayList<LabelNode>();
    alternatives.add(part);
    while (in.accept(TokenKind.UNION)) {
      in.accept(TokenKind.NEWLINE);
      alternatives.add(part());
    }
    return new LabelNode.Union(in.since(first), alternatives);
  }

  private LabelNode part() {
    Token first = in.peek();
    return switch (first.kind()) {
      case NULL, TRUE, FALSE, STRING, NUMBER, MINUS -> exactly();
      case OPEN_PAREN -> parenthesised();
      case OPEN_BRACE -> shape();
      default ->
          (first.isWord("Array") || first.isWord("Object")) && in.peek(1).isWord("of")
              ? container()
              : named();
    };
  }

  private LabelNode named() {
    Token name = in.expect(TokenKind.NAME, "a label");
    return new LabelNode.Named(name.span(), name.text());
  }

  // exactly = "null" | "true" | "false" | PLAIN | [ "-" ] NUMBER
  private LabelNode exactly() {
    Token first = in.peek();
    ExprNode.Constant value;
    if (in.at(TokenKind.STRING)) {
      value = StringParser.plain(in, "in a label");
    } else if (in.accept(TokenKind.MINUS)) {
      double magnitude = Double.parseDouble(in.expect(TokenKind.NUMBER, "a number").text());
      value = new ExprNode.NumberLiteral(in.since(first), -magnitude);
    } else {
      value = ExpressionParser.constant(in.advance());
    }
    return new LabelNode.Exactly(value.span(), value);
  }

  // container = ( "Array" | "Object" ) "of" part
  private LabelNode container() {
    in.enter();
    Token kind = in.advance();
    in.advance();
    LabelNode inner = part();
    in.leave();
    return kind.isWord("Array")
        ? new LabelNode.ArrayOf(in.since(kind), inner)
        : new LabelNode.ObjectOf(in.since(kind), inner);
  }

  // parenthesised = "(" [NL] label [NL] ")"
  private LabelNode parenthesised() {
    in.enter();
    Token opener = in.advance();
    in.accept(TokenKind.NEWLINE);
    LabelNode label = label();
    in.close(opener, TokenKind.CLOSE_PAREN);
    in.leave();
    return label;
  }

  // shape = "{" list of ( IDENT | PLAIN ) "∈" label, with an optional last item "…" "}"
  private LabelNode shape() {
    in.enter();
    Token opener = in.advance();
    var fields = new ArrayList<LabelNode.Field>();
    var keys = new HashSet<String>();
    boolean open = false;
    for (boolean more = in.startList(TokenKind.CLOSE_BRACE);
        more;
        more = in.continueList(opener, TokenKind.CLOSE_BRACE, false)) {
      if (in.accept(TokenKind.ELLIPSIS)) {
        open = true;
        in.close(opener, TokenKind.CLOSE_BRACE);
        break;
      }
      Token first = in.peek();
      String key =
          in.at(TokenKind.STRING)
              ? StringParser.plain(in, "in a label").value()
              : in.expect(TokenKind.NAME, "a key or '…'").text();
      if (!keys.add(key)) {
        in.report(first.span(), "this label lists the key '" + key + "' twice", null);
      }
      in.expect(TokenKind.IN);
      fields.add(new LabelNode.Field(key, label()));
    }
    in.leave();
    return new LabelNode.Shape(in.since(opener), fields, open);
  }
}
