package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.source.SourceFile;
import codelang.compiler.syntax.Edition;
import codelang.compiler.syntax.Lexer;
import codelang.compiler.syntax.Parser;
import codelang.compiler.syntax.SyntaxFile;
import codelang.compiler.syntax.Token;
import codelang.compiler.syntax.TokenKind;
import codelang.harness.Samples;
import codelang.harness.Workspace;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code syntax} module, which must agree with the compiler's lexer. */
final class SyntaxTest {
  @TempDir Path directory;

  @Test
  void boundsAndBadSource() throws IOException {
    Transcript.of("syntax").verify(new Workspace(directory).sanitized(), "");
  }

  @Test
  void everySourceOfTheProjectHasTheLexersTokens() throws IOException {
    var files = new ArrayList<SourceFile>();
    var input = new StringBuilder();
    for (Path path :
        Stream.concat(Samples.conformance().stream(), Samples.exemplary().stream()).toList()) {
      String text =
          new String(Files.readAllBytes(path), StandardCharsets.UTF_8).replace("\uFEFF", "");
      SyntaxFile file = Parser.parse(new SourceFile(path, path.toString(), text));
      if (file.errors().isEmpty() && file.edition() == Edition.TWO) {
        files.add(file.source());
        input.append(new JsonPrimitive(text)).append('\n');
      }
    }
    List<String> answers =
        new Workspace(directory)
            .sanitized()
            .build(
                """
                link "console" as c
                link "json" as json
                link "syntax" as syntax
                loop
                    emit ReadLine to c get { value as text }
                    if text = null, break
                    emit Parse { text = text } to json get { value as source }
                    emit Highlight { source = source } to syntax get { lines }
                    all = ""
                    loop row, line over lines, loop s over line, all += "$row:$s.col:$s.len:$s.kind "
                    emit Print { value = all } to c
                """)
            .feed(input.toString(), "./program")
            .succeeds()
            .out()
            .lines()
            .toList();
    assertThat(answers).hasSameSizeAs(files).hasSizeGreaterThan(100);
    for (int i = 0; i < files.size(); i++) {
      assertThat(answers.get(i)).as(files.get(i).displayPath()).isEqualTo(spans(files.get(i)));
    }
  }

  private static String spans(SourceFile file) {
    var spans = new StringBuilder();
    TokenKind previous = TokenKind.NEWLINE;
    for (Token token : Lexer.tokens(file)) {
      String kind = kind(token, previous);
      int row = token.span().line() - 1;
      int col = token.span().column() - 1;
      for (String line : token.span().text().split("\n", -1)) {
        if (!kind.isEmpty() && !line.isEmpty()) {
          spans.append(row + ":" + col + ":" + line.codePoints().count() + ":" + kind + " ");
        }
        row++;
        col = 0;
      }
      previous = token.kind();
    }
    return spans.toString();
  }

  private static String kind(Token token, TokenKind previous) {
    TokenKind kind = token.kind();
    return switch (kind) {
      case COMMENT -> "comment";
      case STRING -> "string";
      case NUMBER -> "number";
      case NEWLINE, COMMA, DOT -> "";
      case NAME, LET, EXPORT ->
          previous == TokenKind.DOT
              ? "property"
              : Character.isUpperCase(token.text().codePointAt(0)) ? "class" : "variable";
      default ->
          kind.isKeyword() ? "keyword" : kind.isOpener() || kind.isCloser() ? "" : "operator";
    };
  }
}
