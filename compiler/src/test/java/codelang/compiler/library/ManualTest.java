package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.doc.Signatures;
import codelang.harness.Checkout;
import codelang.harness.Workspace;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.BundledModules;
import codelang.loader.bundled.Particle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual and {@code code doc} both say what the contracts say. */
final class ManualTest {
  private static final Path PAGES = Checkout.ROOT.resolve("docs/library");
  private static final Pattern TABLES =
      Pattern.compile("(?s)<!-- (\\w+)\\.def -->\n.*?(?=<!-- end of contract -->)");

  @Test
  void theManualsTablesAreTheContracts() throws IOException {
    List<Path> pages;
    try (Stream<Path> files = Files.list(PAGES)) {
      pages = files.toList();
    }
    var described = new ArrayList<String>();
    for (Path page : pages) {
      String text = Files.readString(page);
      TABLES.matcher(text).results().forEach(tables -> described.add(tables.group(1)));
      String current = TABLES.matcher(text).replaceAll(tables -> replacement(tables.group(1)));
      if (Boolean.getBoolean("manual.update")) {
        Files.writeString(page, current);
      } else {
        assertThat(text).as("run `make library-manual`").isEqualTo(current);
      }
    }
    assertThat(described).containsExactlyInAnyOrderElementsOf(BundledModules.NAMES);
  }

  @Test
  void theIndexLeadsToEveryModule() throws IOException {
    String index = Files.readString(Checkout.ROOT.resolve("docs/library.md"));
    assertThat(BundledModules.NAMES)
        .allSatisfy(name -> assertThat(index).contains("[" + name + "](library/"));
  }

  private static String replacement(String module) {
    String tables = section(new BundledModules().get(module));
    return Matcher.quoteReplacement("<!-- " + module + ".def -->\n" + tables);
  }

  private static String section(BundledModule module) {
    var text = new StringBuilder(module.doc());
    module.packages().forEach(needed -> text.append(" It needs `" + needed.debianName() + "`."));
    text.append("\n\n| Particle | Answer | |\n|---|---|---|\n");
    for (Particle particle : module.particles()) {
      String answer = Signatures.answer(particle).map(ManualTest::code).orElse("see below");
      text.append(row(code(Signatures.request(module, particle)), answer, particle.doc()));
    }
    if (!module.records().isEmpty()) {
      text.append("\n| It also builds | |\n|---|---|\n");
      module
          .records()
          .forEach(built -> text.append(row(code(Signatures.shape(built.shape())), built.doc())));
    }
    return text.append('\n').toString();
  }

  private static String code(String text) {
    return "`" + text + "`";
  }

  private static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  @Test
  void docDescribesOneModule(@TempDir Path directory) {
    assertThat(new Workspace(directory).code("doc", "arrays").succeeds().out())
        .startsWith("arrays: Searching")
        .contains(
            """

            Sort { value: Array, by?: String, descending: Boolean = false }
                -> SortResult { value: like value }
                A stable sort of the elements, or of Objects by their field `by`. The keys
                must be all Numbers or all Strings; Strings are ordered by code point.

            """);
    assertThat(new Workspace(directory).code("doc", "http_server").succeeds().out())
        .contains(
            "libmicrohttpd-dev", "host: non-empty String else \"127.0.0.1\"", "\nRequest { method");
  }

  @Test
  void docListsEveryModule(@TempDir Path directory) {
    String index = "\n" + new Workspace(directory).code("doc").succeeds().out();
    assertThat(BundledModules.NAMES)
        .allSatisfy(name -> assertThat(index).contains("\n" + name + ": "));
    assertThat(index).contains("    Keys, Values, Has, Delete\n");
  }

  @Test
  void docRefusesAnUnknownModule(@TempDir Path directory) {
    new Workspace(directory).code("doc", "../maths").failsWith("'../maths'", "math, arrays");
  }
}
