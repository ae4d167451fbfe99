package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Checkout;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The markdown and xml modules, by themselves and beside the usual commands. */
final class MarkupTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path directory) {
    workspace = Libraries.needing(new Workspace(directory), "markdown", "xml").sanitized();
  }

  @ParameterizedTest
  @ValueSource(strings = {"markdown", "xml"})
  void transcript(String module) throws IOException {
    Transcript.of(module).verify(workspace, "");
  }

  @Test
  void rendersAsTheCommandDoesButForTheIds() throws IOException {
    String source =
        Files.readString(Checkout.ROOT.resolve("docs/language.md")).replace("\n", "\r\n")
            + "\n- [x] ~~done~~[^n]\n\n[^n]: A note.\n";
    String command = "cmark-gfm -e table -e strikethrough -e tasklist -e footnotes";
    String theirs = workspace.needs("cmark-gfm").feed(source, "sh", "-c", command).succeeds().out();
    workspace.build(
        """
        link "console" as c
        link "markdown" as markdown
        emit ReadAll to c get source
        emit RenderMarkdown { src = source.value } to markdown get { html }
        emit Write { value = html } to c
        """);
    String ours = workspace.feed(source, "./program").succeeds().out();
    assertThat(ours).contains("<h2 id=\"lines-and-bodies\">", "<del>", "checkbox", "<table>");
    assertThat(ours.replaceAll("(<h\\d) id=\"[^\"]+\"", "$1")).isEqualTo(theirs);
  }

  @Test
  void readsAsXmllintDoes() throws IOException {
    String source = Files.readString(Checkout.ROOT.resolve("pom.xml")).replace("\n", "\r\n");
    String theirs =
        workspace.needs("xmllint").feed(source, "xmllint", "--xpath", "string(/)", "-").out();
    workspace.build(
        """
        link "console" as c
        link "xml" as xml
        Show { element } =>
            loop child over element.children
                if child ∈ String, emit Write { value = child } to c
                if child ∈ Object, emit Show { element = child } to this
        emit ReadAll to c get source
        emit Parse { value = source.value, keep_space = true } to xml get root
        emit Show { element = root.value } to this
        emit Print { value = "" } to c
        """);
    workspace.feed(source, "./program").prints(theirs);
  }
}
