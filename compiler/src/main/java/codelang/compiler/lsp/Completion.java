package codelang.compiler.lsp;

import codelang.compiler.check.CheckedTypes;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.resolve.Expr;
import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.Characters;
import codelang.compiler.syntax.Token;
import codelang.compiler.syntax.TokenKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.CompletionItem;
import org.jspecify.annotations.Nullable;

/**
 * Tells from the tokens around the cursor what may be written there; {@link Proposals} lists it.
 */
final class Completion {
  static final List<String> TRIGGERS = List.of(".", "\"", "/", "$");

  private static final List<String> STATEMENTS =
      List.of(
          "emit", "if", "loop", "return", "assert", "break", "continue", "link", "unlink", "type");
  private static final List<String> OPERANDS = List.of("true", "false", "null", "not");
  private static final List<String> CONNECTIVES = List.of("to", "get", "over", "as", "and", "or");

  /** A splice that reaches the cursor: a dollar that is not escaped, and whole steps. */
  private static final Pattern SPLICE =
      Pattern.compile("(?<!\\\\)\\$((?:[\\p{IsAlphabetic}\\p{N}_]++\\.)*+)\\z");

  private final Cursor cursor;
  private final List<Token> before;
  private final Proposals proposals;

  private Completion(Cursor cursor, Proposals proposals) {
    this.cursor = cursor;
    this.before = cursor.before();
    this.proposals = proposals;
  }

  static List<CompletionItem> at(Workspace workspace, SourceFile source, int offset)
      throws RefusedException {
    var cursor = new Cursor(source, workspace.sources().recentEdition(source.path()), offset);
    Token text = cursor.text();
    if (text != null && text.kind() == TokenKind.COMMENT) {
      return List.of();
    }
    var proposals =
        new Proposals(workspace.view(cursor.withoutStatement()), cursor.statementStart());
    var completion = new Completion(cursor, proposals);
    if (text == null) {
      completion.inCode();
    } else if (completion.isAfter(TokenKind.LINK)) {
      int start = Math.max(text.span().start(), source.text().lastIndexOf('/', offset - 1)) + 1;
      String directory = source.text().substring(text.span().start() + 1, start);
      proposals.linkable(directory, workspace.documents().range(new Span(source, start, offset)));
    } else {
      completion.inString(text);
    }
    return proposals.items();
  }

  private void inString(Token string) {
    Span word = cursor.word();
    Matcher splice =
        SPLICE.matcher(new Span(word.file(), string.span().start(), word.start()).text());
    if (!splice.find()) {
      return;
    }
    if (splice.group(1).isEmpty()) {
      proposals.variables();
    } else {
      proposals.parts(List.of(splice.group(1).split("\\.", 0)));
    }
  }

  private void inCode() {
    String word = cursor.word().text();
    if (!word.isEmpty() && Character.isDigit(word.charAt(0))) {
      return;
    }
    if (before.isEmpty()) {
      proposals.keywords(STATEMENTS);
      proposals.variables();
      proposals.pushes();
      return;
    }
    Token last = before.get(before.size() - 1);
    if (isAtKey()) {
      keys();
    } else if (last.isWord("of") && before.size() > 1) {
      proposals.labels();
    } else {
      afterToken(last.kind());
    }
  }

  private void afterToken(TokenKind kind) {
    switch (kind) {
      case DOT -> proposals.parts(pathBeforeDot());
      case TO -> proposals.targets();
      case IN, NOT_IN, UNION -> proposals.labels();
      case EMIT -> {
        proposals.particles(targetName());
        proposals.variables();
      }
      case GET, AS, LOOP -> {} // What follows is a new name.
      default -> {
        if (kind.endsOperand()) {
          proposals.keywords(CONNECTIVES);
        } else {
          operands();
        }
      }
    }
  }

  private void operands() {
    proposals.variables();
    proposals.classes();
    proposals.keywords(OPERANDS);
    int opener = cursor.opener();
    if (opener > 0
        && before.get(opener - 1).kind().endsOperand()
        && !is(opener, TokenKind.OPEN_BRACE)) {
      proposals.keywords(List.of("length"));
    }
  }

  /** A line break in braces starts an entry, unless it follows an entry's {@code =}. */
  private boolean isAtKey() {
    return is(cursor.opener(), TokenKind.OPEN_BRACE) && startsEntry(before, before.size());
  }

  private static boolean startsEntry(List<Token> tokens, int i) {
    return switch (tokens.get(i - 1).kind()) {
      case OPEN_BRACE, COMMA -> true;
      case NEWLINE -> i < 2 || tokens.get(i - 2).kind() != TokenKind.EQUAL;
      default -> false;
    };
  }

  private void keys() {
    int opener = cursor.opener();
    if (is(opener - 1, TokenKind.GET) && isClass(1)) {
      proposals.answerFields(targetName(), before.get(1).text(), writtenKeys());
    } else if (isClass(opener - 1)) {
      String className = before.get(opener - 1).text();
      if (opener == 1) {
        proposals.handlerFields(className, writtenKeys());
      } else {
        boolean isEmitted = is(opener - 2, TokenKind.EMIT);
        proposals.fields(isEmitted ? targetName() : null, className, writtenKeys());
      }
    }
  }

  /** The keys that the innermost braces have already. */
  private Set<String> writtenKeys() {
    var inside = new ArrayList<>(before.subList(cursor.opener(), before.size()));
    inside.addAll(cursor.after());
    var keys = new HashSet<>(Set.of(Expr.CLASS_KEY));
    int depth = 1;
    for (int i = 1; i < inside.size() && depth > 0; i++) {
      if (depth == 1 && startsEntry(inside, i)) {
        keys.add(inside.get(i).text());
      }
      depth = inside.get(i).kind().depthAfter(depth);
    }
    return keys;
  }

  /** What follows the statement's {@code to}, on either side of the cursor, if it has one yet. */
  private @Nullable String targetName() {
    for (List<Token> side : List.of(before, cursor.after())) {
      for (int i = 0; i + 1 < side.size(); i++) {
        if (side.get(i).kind() == TokenKind.TO) {
          return side.get(i + 1).text();
        }
      }
    }
    return null;
  }

  /**
   * Reads {@code a.b[i].} backwards: a variable's name, then steps. Empty if it is no such path.
   */
  private List<String> pathBeforeDot() {
    var path = new ArrayDeque<String>();
    int i = before.size() - 2;
    while (is(i, TokenKind.CLOSE_BRACKET) || (is(i, TokenKind.NAME) && is(i - 1, TokenKind.DOT))) {
      if (is(i, TokenKind.NAME)) {
        path.push(before.get(i).text());
        i -= 2;
      } else {
        path.push(CheckedTypes.ANY_ITEM);
        i = openerOf(i) - 1;
      }
    }
    if (!is(i, TokenKind.NAME)) {
      return List.of();
    }
    path.push(before.get(i).text());
    return List.copyOf(path);
  }

  private int openerOf(int closer) {
    int i = closer;
    for (int depth = 1; depth > 0 && i > 0; ) {
      TokenKind kind = before.get(--i).kind();
      depth += kind.isCloser() ? 1 : kind.isOpener() ? -1 : 0;
    }
    return i;
  }

  private boolean isAfter(TokenKind kind) {
    return is(before.size() - 1, kind);
  }

  private boolean is(int i, TokenKind kind) {
    return i >= 0 && i < before.size() && before.get(i).kind() == kind;
  }

  private boolean isClass(int i) {
    return is(i, TokenKind.NAME) && Characters.startsClassName(before.get(i).text());
  }
}
