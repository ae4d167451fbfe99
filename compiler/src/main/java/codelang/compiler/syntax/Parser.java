package codelang.compiler.syntax;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses a file, deciding its edition from its own text.
 *
 * <p>A marker that only edition 1 can have settles it. Without one, the file is edition 2 unless it
 * is wrong as that and right as edition 1.
 */
public final class Parser {
  private Parser() {}

  public static SyntaxFile parse(SourceFile source) {
    return parse(source, Lexer.tokens(source));
  }

  /** Parses {@code tokens}, which the {@link Lexer} made of {@code source}. */
  public static SyntaxFile parse(SourceFile source, List<Token> tokens) {
    Token marker = editionOneMarker(tokens);
    if (marker != null) {
      return parseAs(Edition.ONE, marker, source, tokens);
    }
    SyntaxFile two = parseAs(Edition.TWO, null, source, tokens);
    if (two.errors().isEmpty() && Declarations.of(two).rebound() == null) {
      return two;
    }
    if (two.errors().isEmpty() && hasEditionTwoLabel(tokens)) {
      return two;
    }
    SyntaxFile one = parseAs(Edition.ONE, null, source, tokens);
    return one.errors().isEmpty() && !Declarations.of(one).assignsUndeclaredName() ? one : two;
  }

  /** The one expression that {@code tokens} are, or null if they are anything else. */
  public static @Nullable ExprNode expression(SourceFile source, List<Token> tokens) {
    var cursor =
        new TokenCursor(Layout.of(source, tokens, Edition.TWO, new ArrayList<>()), Edition.TWO);
    cursor.accept(TokenKind.INDENT);
    try {
      ExprNode expression = new ExpressionParser(cursor, new LabelParser(cursor)).expression();
      return cursor.at(TokenKind.NEWLINE) && cursor.errors().isEmpty() ? expression : null;
    } catch (SyntaxError e) {
      return null;
    }
  }

  /** Edition 1 would take these for classes, and the test would quietly be false. */
  private static boolean hasEditionTwoLabel(List<Token> tokens) {
    for (int i = 1; i < tokens.size(); i++) {
      if (tokens.get(i - 1).kind() == TokenKind.IN
          && (tokens.get(i).isWord("Any") || tokens.get(i).isWord("Particle"))) {
        return true;
      }
    }
    return false;
  }

  /** The first {@code let} before a name or arrow before a brace. */
  private static @Nullable Token editionOneMarker(List<Token> tokens) {
    for (int i = 0; i + 1 < tokens.size(); i++) {
      Token token = tokens.get(i);
      TokenKind next = tokens.get(i + 1).kind();
      if ((next == TokenKind.NAME && token.isWord("let"))
          || (next == TokenKind.OPEN_BRACE && token.kind() == TokenKind.ARROW)) {
        return token;
      }
    }
    return null;
  }

  private static SyntaxFile parseAs(
      Edition edition, @Nullable Token marker, SourceFile source, List<Token> tokens) {
    var errors = new ArrayList<Diagnostic>();
    var cursor = new TokenCursor(Layout.of(source, tokens, edition, errors), edition);
    StatementParser parser =
        edition == Edition.ONE ? new BracedParser(cursor) : new IndentedParser(cursor);
    List<StmtNode> statements = parser.file();
    errors.addAll(cursor.errors());
    if (errors.size() > 1) {
      errors.sort(Diagnostic.byOffset());
    }
    return new SyntaxFile(source, edition, marker, statements, List.copyOf(errors));
  }
}
