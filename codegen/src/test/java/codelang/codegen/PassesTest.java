package codelang.codegen;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import codelang.codegen.ir.Parser;
import codelang.codegen.ir.Printer;
import codelang.codegen.pass.Pass;
import codelang.codegen.pass.PassManager;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.pass.Stage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the cases in {@code passes/NAME.ir} for each pass. docs/hacking.md gives their format. */
class PassesTest {
  private static final Set<String> DIRECTIVES = Set.of("after", "expect", "absent", "unchanged");

  private record Case(String title, List<String> lines) {
    List<String> directives(String word) {
      return lines.stream()
          .filter(line -> firstWord(line).equals(word))
          .map(line -> line.substring(word.length()).strip())
          .toList();
    }

    boolean fires() {
      return directives("unchanged").isEmpty();
    }

    String ir() {
      return lines.stream()
          .filter(line -> !DIRECTIVES.contains(firstWord(line)))
          .collect(Collectors.joining("\n"));
    }
  }

  @TestFactory
  List<DynamicTest> eachPassDoesWhatItsCasesSay() throws IOException {
    var tests = new ArrayList<DynamicTest>();
    for (Pass pass : Pipeline.byName().values()) {
      List<Case> cases = read(pass.name());
      assertTrue(cases.stream().anyMatch(Case::fires), pass.name() + " never fires");
      assertFalse(cases.stream().allMatch(Case::fires), pass.name() + " always fires");
      for (Case each : cases) {
        tests.add(dynamicTest(pass.name() + ": " + each.title(), () -> check(pass, each)));
      }
    }
    return tests;
  }

  private static void check(Pass pass, Case test) {
    var program = new ProgramContext(Parser.parse(test.ir()));
    program.ir().functions().forEach(program::of); // A context puts the blocks in order.
    var passes = new ArrayList<Pass>();
    test.directives("after").forEach(name -> passes.add(Pipeline.byName().get(name)));
    passes.add(pass);

    Stage stage = pass.accepted().iterator().next();
    String before = "";
    String after = "";
    for (Pass next : passes) {
      stage = next.accepted().contains(stage) ? stage : next.accepted().iterator().next();

      before = Printer.print(program.ir());
      new PassManager(program, PassManager.Options.plain(true)).run(List.of(next), stage);
      after = Printer.print(program.ir());
      stage = next.next() == null ? stage : next.next();
    }

    if (!test.fires()) {
      assertEquals(before, after);
      return;
    }
    assertNotEquals(before, after);
    int position = 0;
    for (String expected : test.directives("expect")) {
      position = after.indexOf(expected, position);
      assertTrue(position >= 0, "no '" + expected + "' at its place in\n" + after);
      position += expected.length();
    }
    for (String unwanted : test.directives("absent")) {
      assertFalse(after.contains(unwanted), "'" + unwanted + "' is in\n" + after);
    }
  }

  private static List<Case> read(String pass) throws IOException {
    var cases = new ArrayList<Case>();
    try (var in = PassesTest.class.getResourceAsStream("/passes/" + pass + ".ir")) {
      assertNotNull(in, pass + " has no cases");
      for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n", -1)) {
        if (firstWord(line).equals("case")) {
          cases.add(new Case(line.substring("case ".length()), new ArrayList<>()));
        } else {
          cases.get(cases.size() - 1).lines().add(line);
        }
      }
    }
    return cases;
  }

  private static String firstWord(String line) {
    return line.split(" ", 2)[0];
  }
}
