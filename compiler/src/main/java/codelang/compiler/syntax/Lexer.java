package codelang.compiler.syntax;

import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Cuts a file into tokens, the same way for both editions. It drops only blanks and never fails:
 * what is no token becomes a {@link TokenKind#STRAY} for the parser to report.
 */
public final class Lexer {
  private static final Map<String, TokenKind> KEYWORDS = keywords();
  private static final Map<String, TokenKind> SYMBOLS = symbols();

  private final SourceFile file;
  private final String text;
  private final List<Token> tokens;
  private int at;

  private Lexer(SourceFile file) {
    this.file = file;
    this.text = file.text();
    this.tokens = new ArrayList<>(text.length() / 4);
  }

  /** All the file's tokens, with its comments and one {@link TokenKind#NEWLINE} for every LF. */
  public static List<Token> tokens(SourceFile file) {
    var lexer = new Lexer(file);
    while (lexer.at < lexer.text.length()) {
      lexer.next();
    }
    return lexer.tokens;
  }

  /** As {@link #tokens}, but reads ASCII spellings such as {@code <=} as the symbols they mean. */
  public static List<Token> tokensWithAsciiSymbols(SourceFile file) {
    List<Token> tokens = tokens(file);
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      String symbol = token.kind() == TokenKind.STRAY ? StrayText.symbolFor(token.text()) : null;
      if (symbol != null) {
        tokens.set(i, new Token(SYMBOLS.getOrDefault(symbol, token.kind()), token.span(), symbol));
      }
    }
    return tokens;
  }

  private void next() {
    char c = text.charAt(at);
    if (Characters.isBlank(c)) {
      at++;
    } else if (c == '\n') {
      add(TokenKind.NEWLINE, "\n");
    } else if (text.startsWith("||", at) && followsOperand()) {
      add(TokenKind.STRAY, "||");
    } else if (c == '|' || (at == 0 && text.startsWith("#!"))) {
      add(TokenKind.COMMENT, upTo(Characters.endOfLine(text, at)));
    } else if (c == '"') {
      string();
    } else if (Characters.isDigit(c)) {
      number();
    } else if (Characters.nameStartsAt(text, at)) {
      String word = upTo(Characters.endOfName(text, at));
      add(KEYWORDS.getOrDefault(word, TokenKind.NAME), word);
    } else {
      symbol();
    }
  }

  private boolean followsOperand() {
    return !tokens.isEmpty() && tokens.get(tokens.size() - 1).kind().endsOperand();
  }

  /** Finds only the end; {@link StringParser} reads the escapes and splices. */
  private void string() {
    int end = at + 1;
    while (end < text.length() && text.charAt(end) != '"') {
      end += text.charAt(end) == '\\' ? 2 : 1;
    }
    if (end < text.length()) {
      add(TokenKind.STRING, upTo(end + 1));
    } else {
      add(TokenKind.STRAY, upTo(text.length()));
    }
  }

  private void number() {
    int end = at;
    while (end < text.length()
        && (Characters.isDigit(text.charAt(end)) || text.charAt(end) == '.')) {
      end++;
    }
    String digits = upTo(end);
    add(
        digits.indexOf('.') == digits.lastIndexOf('.') ? TokenKind.NUMBER : TokenKind.STRAY,
        digits);
  }

  private void symbol() {
    boolean startsLine =
        tokens.isEmpty() || tokens.get(tokens.size() - 1).kind() == TokenKind.NEWLINE;
    int strayEnd = StrayText.endOfKnownMistake(text, at, startsLine);
    if (strayEnd > at) {
      add(TokenKind.STRAY, upTo(strayEnd));
      return;
    }
    boolean isPair = text.startsWith("+=", at) || text.startsWith("=>", at);
    String symbol = upTo(at + (isPair ? 2 : Character.charCount(text.codePointAt(at))));
    add(SYMBOLS.getOrDefault(symbol, TokenKind.STRAY), symbol);
  }

  private String upTo(int end) {
    return text.substring(at, end);
  }

  private void add(TokenKind kind, String spelling) {
    // Tokens of a fixed spelling share one string.
    String shared = Objects.requireNonNullElse(kind.spelling(), spelling);
    tokens.add(new Token(kind, new Span(file, at, at + spelling.length()), shared));
    at += spelling.length();
  }

  private static Map<String, TokenKind> keywords() {
    var keywords = new HashMap<String, TokenKind>();
    for (TokenKind kind : TokenKind.values()) {
      if (kind.isKeyword() && kind != TokenKind.LET && kind != TokenKind.EXPORT) {
        keywords.put(kind.spelling(), kind);
      }
    }
    return Collections.unmodifiableMap(keywords);
  }

  private static Map<String, TokenKind> symbols() {
    var symbols = new HashMap<String, TokenKind>();
    for (TokenKind kind : TokenKind.values()) {
      if (kind.spelling() != null && !kind.isKeyword()) {
        symbols.put(kind.spelling(), kind);
      }
    }
    return Collections.unmodifiableMap(symbols);
  }
}
