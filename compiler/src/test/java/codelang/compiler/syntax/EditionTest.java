package codelang.compiler.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import codelang.compiler.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** How a file's own text decides its edition. */
class EditionTest {
  static List<Arguments> files() {
    return List.of(
        arguments("", Edition.TWO, true),
        arguments("let x = 1 --1", Edition.ONE, true),
        arguments("export let x = 1", Edition.ONE, true),
        arguments("Ping => {}", Edition.ONE, true),
        arguments("let x = ", Edition.ONE, false),
        // What looks like a marker in a string or a comment, or without a name after it, is none.
        arguments("q = \"a\n-- b\nlet c => {\"", Edition.TWO, true),
        arguments("| -- let x => { \"\nx = 1", Edition.TWO, true),
        arguments(
            "o = { let = 1 }\nlet = o.let\nloop v over [let], assert v = let", Edition.TWO, true),
        // Right in both editions.
        arguments("emit Timestamp to core get t\nassert \"$t.value\" ≠ \"\"", Edition.TWO, true),
        arguments("emit A to this get _\nemit B to this get _", Edition.TWO, true),
        // Right only in edition 1.
        arguments("emit Timestamp to core get x\nif x ∈ Foo { assert false }", Edition.ONE, true),
        arguments("emit A { a = 1,\nb = 2 } to this", Edition.ONE, true),
        arguments("emit A to this get r\nemit B to this get r", Edition.ONE, true),
        arguments("emit A to this get R", Edition.ONE, true),
        arguments("loop v over [1] { v = 2 }", Edition.ONE, true),
        // Its label would mean something else in edition 1, so the second 'r' is refused.
        arguments("emit A to this get r\nemit B to this get r\nassert r ∈ Any", Edition.TWO, true),
        // Right in neither.
        arguments("xs = [1,\n2]", Edition.TWO, false),
        arguments("loop v over [1] { w = 2 }", Edition.TWO, false),
        arguments("| a\n-- b", Edition.TWO, false));
  }

  @ParameterizedTest
  @MethodSource("files")
  void decides(String text, Edition edition, boolean parses) {
    SyntaxFile file = Parser.parse(new SourceFile(Path.of("main.code"), "main.code", text));
    assertThat(file.edition()).isEqualTo(edition);
    assertThat(file.errors().isEmpty()).isEqualTo(parses);
  }
}
