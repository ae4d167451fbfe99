package codelang.loader.bundled;

import java.util.ArrayList;
import java.util.List;

/**
 * A piece of a contract as the C preprocessor sees it: a word, a string, or a macro call, each of
 * whose arguments is a run of terms.
 *
 * @param text a string's text keeps its quotes, but has its escapes undone
 */
record Term(String text, List<List<Term>> arguments) {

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
      throw new IllegalArgumentException("argument " + index + " of " + text + " is not one term");
    }
    return run.get(0);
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

    private final String source;
    private int at;

    Parser(String source) {
      this.source = source;
    }

    // terms = (string | word ["(" terms ("," terms)* ")"])*
    List<Term> terms() {
      var terms = new ArrayList<Term>();
      for (char next = peek(); next == '"' || isWordPart(next); next = peek()) {
        terms.add(next == '"' ? new Term(string(), List.of()) : new Term(word(), arguments()));
      }
      return terms;
    }

    private List<List<Term>> arguments() {
      var arguments = new ArrayList<List<Term>>();
      if (accept('(')) {
        do {
          arguments.add(terms());
        } while (accept(','));
        expect(')');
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
      for (at++; source.charAt(at) != '"'; at++) {
        if (source.charAt(at) == '\\') {
          at++;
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
        throw new IllegalArgumentException("malformed contract after: " + source.substring(0, at));
      }
    }

    /** Skips white space and comments. */
    private char peek() {
      while (at < source.length()) {
        if (source.charAt(at) <= ' ') {
          at++;
        } else if (source.startsWith("/*", at)) {
          int close = source.indexOf("*/", at + 2);
          at = close < 0 ? source.length() : close + 2;
        } else {
          return source.charAt(at);
        }
      }
      return END;
    }

    private static boolean isWordPart(char c) {
      return Character.isLetterOrDigit(c) || c == '_' || c == '-' || c == '.';
    }
  }
}
