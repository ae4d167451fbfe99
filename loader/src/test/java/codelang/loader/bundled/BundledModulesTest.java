package codelang.loader.bundled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import codelang.loader.bundled.Promise.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class BundledModulesTest {
  private static final Path RUNTIME =
      Path.of(System.getProperty("code.root", ".."), "runtime-c/src/main/c");

  private final BundledModules modules = new BundledModules();

  @Test
  void namesEveryContractAndEverySourceExists() throws IOException {
    try (Stream<Path> files = Files.walk(RUNTIME.resolve("modules"))) {
      assertThat(
              files
                  .map(file -> file.getFileName().toString())
                  .filter(name -> name.endsWith(".def")))
          .containsExactlyInAnyOrderElementsOf(
              modules.all().stream().map(module -> module.name() + ".def").toList());
    }
    modules
        .all()
        .forEach(
            module ->
                module.sources().forEach(source -> assertThat(RUNTIME.resolve(source)).exists()));
  }

  @Test
  void knowsWhichModulesArePureOrPush() {
    assertThat(named(BundledModule::pure))
        .containsExactly(
            "math",
            "arrays",
            "strings",
            "objects",
            "bytes",
            "json",
            "csv",
            "regex",
            "markdown",
            "xml",
            "syntax");
    assertThat(named(BundledModule::pushes))
        .containsExactly("timer", "crypto", "process", "tty", "pty", "http_server", "http_client");
  }

  private List<String> named(Predicate<BundledModule> test) {
    return modules.all().stream().filter(test).map(BundledModule::name).toList();
  }

  @Test
  void readsEveryKindOfDeclaration() {
    BundledModule module =
        ContractReader.read(
            Term.parse(
                """
                MODULE(demo, IMPURE, "One, " /* a comment */ "\\"two\\".")
                PACKAGE("libx", "libx-dev") USES("modules/support/x.c")
                PARTICLE(Cut, PURE, NEED(at, WHOLE(-1, 9)) LENIENT(with, STRING, ", "),
                    RESULT(ARRAY_OF(EITHER(TYPE_OF(at), NULL))), "Cuts.")
                LIKE(Snip, Cut, "Snips.")
                PARTICLE(Send, PUSHES, , VARIES, "Sends.")
                RECORD(Note, PART(size, POSITION), "A note.")
                """));

    assertThat(module.doc()).isEqualTo("One, \"two\".");
    assertThat(module.packages())
        .containsExactly(new BundledModule.SystemPackage("libx", "libx-dev"));
    assertThat(module.sources()).contains("modules/demo/demo.c", "modules/support/x.c");
    Particle snip = module.particle("Snip").orElseThrow();
    assertThat(snip.symbol()).isEqualTo("code_rt_demo_Snip");
    assertThat(snip.pure()).isTrue();
    assertThat(snip.fields())
        .containsExactly(
            new Field("at", Kind.NUMBER, "-1..9", Field.Presence.NEED, ""),
            new Field("with", Kind.STRING, "String", Field.Presence.LENIENT, "\", \""));
    var value = new Promise.ArrayOf(new Promise.Either(new Promise.TypeOf("at"), Kind.NULL));
    assertThat(snip.answer())
        .contains(new Answer("CutResult", List.of(new Answer.Part("value", value))));
    assertThat(module.particle("Send").orElseThrow().answer()).isEmpty();
    assertThat(module.particle("Note")).isEmpty();
    assertThat(module.records().get(0).shape().parts())
        .containsExactly(new Answer.Part("size", new Promise.Whole(-1, 0x7fff0000)));
  }

  /** C ignores promises, so only this reader would notice a slip in one. */
  @ParameterizedTest
  @ValueSource(strings = {"RESULT(STIRNG)", "RESULT(STRING NULL)", "RESULT(STRING", "RESULTS(ANY)"})
  void refusesAMalformedAnswer(String answer) {
    String contract = "MODULE(demo, PURE, \"\") PARTICLE(Cut, PURE, , " + answer + ", \"\")";
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ContractReader.read(Term.parse(contract)));
  }
}
