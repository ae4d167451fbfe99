package codelang.compiler.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A host sees an array that holds its records inline as any other Array of Objects. */
class InlineRecordsTest {
  private static final String LIBRARY =
      """
      link "arrays" as arrays
      emit Range { end = 5 } to arrays get { value as turns }
      Walk =>
          steps = [Step { n = 1, x = 0.5, far = false, by = "start" }]
          loop i over turns
              steps += Step { n = steps[i].n * -2, x = steps[i].x / 2, far = i > 3, by = "é" }
          return Is { value = steps }
      link "strings" as strings
      emit FromCodePoints { value = [0] } to strings get { value as nul }
      Spell =>
          letters = [{ letter = "a", n = 0 }]
          loop i over turns, letters += { letter = nul[0], n = letters[i].n + 1 }
          return Is { value = letters }
      """;

  private static final String STEPS =
      """
      [{"_class":"Step","n":1,"x":0.5,"far":false,"by":"start"},\
      {"_class":"Step","n":-2,"x":0.25,"far":false,"by":"é"},\
      {"_class":"Step","n":4,"x":0.125,"far":false,"by":"é"},\
      {"_class":"Step","n":-8,"x":0.0625,"far":false,"by":"é"},\
      {"_class":"Step","n":16,"x":0.03125,"far":false,"by":"é"},\
      {"_class":"Step","n":-32,"x":0.015625,"far":true,"by":"é"}]""";

  @Test
  void aLibraryAnswersThemToItsHost(@TempDir Path directory) {
    Rig rig = new Rig(directory).library("lib", LIBRARY).cc("lender.c -o lender");
    assertThat(rig.ws.code("build", "lib.code", "-t", "shared", "--emit", "ir").succeeds().out())
        .contains("push_fields[inline Step", "push_fields[inline {letter");
    assertThat(rig.ws.exec("./lender", "./lib.so", "Walk").succeeds().out().lines())
        .startsWith(STEPS, STEPS);
    assertThat(rig.ws.exec("./lender", "./lib.so", "Spell").succeeds().out().lines())
        .startsWith("text that holds U+0000 cannot be passed to native code");
  }
}
