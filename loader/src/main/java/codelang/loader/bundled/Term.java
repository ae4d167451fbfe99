package codelang.loader.bundled;

import java.util.ArrayList;
import java.util.List;

/**
 * A piece of a contract as the C preprocessor sees it: a word, a string, or a macro call, each of
 * whose arguments is a run of terms.
 *
 * @param text a string's text keeps its quotes, but has its escapes undone
 */
record Term(String text, List<List<Term>> arguments, int line) {

  /** A mistake in a contract. */
  static final class MalformedException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;
    private final int line;

    MalformedException(int line, String message) {
      super(message);
      this.line = line;
    }

    int line() {
      return line;
    }
  }

  static List<Term> parse(String source) {
    var parser = new Parser(source);
    List<Term> terms = parser.terms();
    parser.expect(Parser.END);
    return terms;
  }

  /** Returns the argument at {@code index}, which is a single term. */
  Term argument(int index) {
    List<Term> run = arguments.get(index);
    if (run.size() != 1) {
      throw malformed("argument " + (index + 1) + " of " + text + " must be one word");
    }
    return run.get(0);
  }

  boolean isString() {
    return text.startsWith("\"");
  }

  MalformedException malformed(String message) {
    return new MalformedException(line, message);
  }

  String word(int index) {
    return argument(index).text();
  }

  /** Returns the argument at {@code index}, which is one string or several side by side. */
  String string(int index) {
    var joined = new StringBuilder();
    for (Term piece : arguments.get(index)) {
      joined.append(piece.text(), 1, piece.text().length() - 1);
    }
    return joined.toString();
  }

  private static final class Parser {
    private static final char END = '\0';
    private static final int DEEPEST = 32;

    private final String source;
    private int at;
    private int line = 1;
    private int depth;

    Parser(String source) {
      this.source = source;
    }

    // terms = (string | word ["(" terms ("," terms)* ")"])*
    List<Term> terms() {
      var terms = new ArrayList<Term>();
      for (char next = peek(); next == '"' || isWordPart(next); next = peek()) {
        int start = line;
        terms.add(
            next == '"'
                ? new Term(string(), List.of(), start)
                : new Term(word(), arguments(), start));
      }
      return terms;
    }

    private List<List<Term>> arguments() {
      var arguments = new ArrayList<List<Term>>();
      if (accept('(')) {
        if (++depth > DEEPEST) {
          throw new MalformedException(line, "brackets are nested more than " + DEEPEST + " deep");
        }
        do {
          arguments.add(terms());
        } while (accept(','));
        expect(')');
        depth--;
      }
      return arguments;
    }

    private String word() {
      int start = at;
      while (at < source.length() && isWordPart(source.charAt(at))) {
        at++;
      }
      return source.substring(start, at);
    }

    private String string() {
      var text = new StringBuilder().append('"');
      for (at++; !source.startsWith("\"", at); at++) {
        if (at == source.length() || source.charAt(at) == '\n') {
          throw new MalformedException(line, "a string does not end on its line");
        }
        if (source.startsWith("\\\"", at) || source.startsWith("\\\\", at)) {
          at++;
        } else if (source.charAt(at) == '\\') {
          throw new MalformedException(line, "the only escapes are \\\" and \\\\");
        }
        text.append(source.charAt(at));
      }
      at++;
      return text.append('"').toString();
    }

    private boolean accept(char wanted) {
      boolean found = peek() == wanted;
      if (found) {
        at++;
      }
      return found;
    }

    void expect(char wanted) {
      if (!accept(wanted)) {
        throw new MalformedException(
            line, peek() == END ? "a ')' is missing" : "unexpected '" + peek() + "'");
      }
    }

    /** Skips white space and comments. */
    private char peek() {
      while (at < source.length()) {
        if (source.charAt(at) <= ' ' || source.charAt(at) == '\uFEFF') {
          skipTo(at + 1);
        } else if (source.startsWith("//", at)) {
          int end = source.indexOf('\n', at);
          skipTo(end < 0 ? source.length() : end);
        } else if (source.startsWith("/*", at)) {
          int close = source.indexOf("*/", at + 2);
          skipTo(close < 0 ? source.length() : close + 2);
        } else {
          return source.charAt(at);
        }
      }
      return END;
    }

    private void skipTo(int end) {
      for (; at < end; at++) {
        line += source.charAt(at) == '\n' ? 1 : 0;
      }
    }

    private static boolean isWordPart(char c) {
      return Character.isLetterOrDigit(c) || c == '_' || c == '-' || c == '.';
    }
  }
}
