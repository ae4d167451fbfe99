package codelang.codegen.ir;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Checkout;
import codelang.harness.Mutator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A slip in a pass's case must be refused, or the case would test something else. */
class ParserTest {
  @Test
  void damagedTextIsRefusedOrLacksNoBlock() throws IOException {
    var mutator = new Mutator("\n", "%", "%9", "b9", "(", ")", "[", "]", ",", "\"", " -> ", " = ");
    assertThat(mutator.check(3_000, programs(), ParserTest::reads)).isBetween(0.01, 0.9);
  }

  private static boolean reads(String text) {
    Program program;
    try {
      program = Parser.parse(text);
    } catch (IllegalArgumentException refusal) {
      return false;
    }
    for (Function function : program.functions()) {
      for (Block block : function.blocks()) {
        assertThat(block.instructions()).as("%s of %s", block, function).isNotEmpty();
      }
    }
    return true;
  }

  private static List<String> programs() throws IOException {
    var programs = new ArrayList<String>();
    try (var files = Files.list(Checkout.ROOT.resolve("codegen/src/test/resources/passes"))) {
      for (Path file : files.sorted().toList()) {
        String ir = Files.readString(file).replaceAll("(?m)^(after|expect|absent|unchanged).*", "");
        programs.addAll(List.of(ir.split("(?m)^case .*", -1)));
      }
    }
    programs.removeIf(String::isBlank);
    return programs;
  }
}
