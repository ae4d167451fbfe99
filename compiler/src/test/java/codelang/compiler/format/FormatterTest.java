package codelang.compiler.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.source.SourceFile;
import codelang.compiler.syntax.Layout;
import codelang.compiler.syntax.Lexer;
import codelang.compiler.syntax.Parser;
import codelang.compiler.syntax.SourceReader;
import codelang.compiler.syntax.SyntaxFile;
import codelang.compiler.syntax.Token;
import codelang.compiler.syntax.TokenKind;
import codelang.harness.Case;
import codelang.harness.Checkout;
import codelang.harness.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The layout rules, and that laying out changes nothing else. */
public class FormatterTest {
  static List<Case> cases() throws IOException {
    return Case.read(FormatterTest.class, "layouts.txt");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void laysOut(Case example) throws RefusedException {
    assertThat(formatFaithfully(source(example.files().get("main.code"))))
        .isEqualTo(example.expected());
  }

  @Test
  void keepsEveryConformanceProgram() throws IOException {
    var refused = new ArrayList<Path>();
    List<Path> files = Samples.conformance();
    for (Path file : files) {
      try {
        formatFaithfully(SourceReader.read(file, Checkout.ROOT));
      } catch (RefusedException e) {
        refused.add(file);
      }
    }
    assertThat(files).hasSizeGreaterThan(refused.size() + 100);
    assertThat(refused)
        .allMatch(file -> Checkout.ROOT.relativize(file).toString().contains("refus"));
  }

  @Test
  void keepsACarriageReturnThatEndsALineOfAString() throws RefusedException {
    assertThat(formatFaithfully(source("s = \"a\r\r\nb\"\r\n"))).isEqualTo("s = \"a\r\r\nb\"\n");
  }

  @Test
  void dropsACommaThatEndsALineButNotARangesOrEditionOnes() throws RefusedException {
    String text = "a = { b = [1,  | one\n2,\n],\nc = 3 },\nif true,\n  d = a.b[0,\n1)\n";
    assertThat(Formatter.format(source(text)))
        .isEqualTo(
            "a = { b = [1  | one\n        2\n    ]\n    c = 3 }\nif true\n    d = a.b[0,\n        1)\n");
    assertThat(formatFaithfully(source("let a = [1,\n2]"))).isEqualTo("let a = [1,\n    2]\n");
  }

  @Test
  void refusesToDropACommaBeforeTwoBars() {
    assertThatThrownBy(() -> Formatter.format(source("y = [1, || note\n2]\n")))
        .isInstanceOf(RefusedException.class);
  }

  @Test
  void leavesNothingOfABlankFile() throws RefusedException {
    assertThat(formatFaithfully(source(" \n\n\t"))).isEmpty();
  }

  @Test
  void refusesToChangeAFilesEdition() {
    SourceFile source = source("emit A to this get r\n  assert \"$r.txt\" = \"null.txt\"\n");
    assertThatThrownBy(() -> Formatter.format(source)).hasMessageContaining("edition 1");
  }

  /** Formats, and asserts that tokens, bodies and comments are kept and a second pass is idle. */
  public static String formatFaithfully(SourceFile source) throws RefusedException {
    String text = Formatter.format(source);
    SourceFile formatted = source(text);
    assertThat(meaning(formatted)).as("tokens of %s", source).isEqualTo(meaning(source));
    try {
      assertThat(Formatter.format(formatted)).as("second pass over %s", source).isEqualTo(text);
    } catch (RefusedException e) {
      throw new AssertionError("formatting broke " + source, e);
    }
    return text;
  }

  private static List<String> meaning(SourceFile source) {
    List<Token> tokens = Lexer.tokensWithAsciiSymbols(source);
    SyntaxFile parsed = Parser.parse(source, tokens);
    if (!parsed.errors().isEmpty()) {
      tokens = Commas.withoutThoseThatEndLines(tokens);
      parsed = Parser.parse(source, tokens);
    }
    var meaning = new ArrayList<String>(List.of(parsed.edition().name()));
    for (Token token : Layout.of(source, tokens, parsed.edition(), new ArrayList<>())) {
      meaning.add(token.kind() + " " + token.text());
    }
    for (Token token : tokens) {
      if (token.kind() == TokenKind.COMMENT) {
        meaning.add(token.text().replaceAll("\\p{IsWhite_Space}+\\z", ""));
      }
    }
    return meaning;
  }

  private static SourceFile source(String text) {
    return new SourceFile(Path.of("main.code"), "main.code", text);
  }
}
