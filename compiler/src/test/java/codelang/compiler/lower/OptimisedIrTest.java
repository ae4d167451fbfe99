package codelang.compiler.lower;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Checkout;
import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the optimiser promises, read from the blocks of {@code --emit ir} that are not cold. */
class OptimisedIrTest {
  private static final String INPUT =
      """
      link "env" as env
      link "math" as math
      link "arrays" as arrays
      emit Get { name = "N", default = 10 } to env get { value as n }
      emit Range { end = n } to arrays get { value as side }
      """;

  @TempDir Path directory;

  private String usualPath(String function, String source, String... options) {
    var workspace = new Workspace(directory).write("main.code", INPUT + source);
    String ir =
        workspace
            .code("build", "--emit", "ir", options.length == 0 ? "-r" : options[0])
            .succeeds()
            .out();
    String body = ir.substring(ir.indexOf("function " + function)).split("\n\n", 2)[0];
    return body.replaceAll("(?m)^b\\d+.*: cold\\n(    .*\\n?)*", "");
  }

  @Test
  void pushesAreLookedForOnlyOnceOneMayCome() {
    String counting = "loop i over side, total += i\n";
    String source = "link \"timer\" as timer\ntotal = 0\nTick => total += 1\n";
    String delay = "emit Delay { ms = 1, then = Tick } to timer\n";
    assertThat(usualPath("top level", source + counting + delay)).containsOnlyOnce("code_rt_drain");
    assertThat(usualPath("top level", source + delay + counting))
        .containsPattern("(?s)code_rt_drain.*code_rt_drain");
  }

  @Test
  void aDebugBuildLeavesEverythingDynamic() {
    String source =
        "Twice { x } => return Is { v = x * 2 }\nloop i over side, emit Twice { x = i } to this\n";
    assertThat(usualPath("Twice", source, "--debug")).contains("x%0: dynamic", "make_record");
  }

  @Test
  void aSmallHandlerIsInlinedAndItsAnswerNeverMade() {
    String source =
        """
        Twice { x } => return Is { v = x * 2 }
        total = 0
        loop i over side
            emit Twice { x = i } to this get twice
            total += twice.v
        assert total > 0
        """;
    assertThat(usualPath("top level", source))
        .contains("multiply")
        .doesNotContain("call[", "make_record");
  }

  @Test
  void aRecursiveHandlerAnswersInRegistersAndCountsItsDepthInOne() {
    String source =
        """
        Down { k } =>
            if k < 1, return Is { v = 0 }
            emit Down { k = k - 1 } to this get below
            return Is { v = below.v + 0.5 }
        emit Down { k = n } to this get { v }
        assert v > 0
        """;
    assertThat(usualPath("Down [handler, speculated, hot] -> number", source))
        .contains("depth%")
        .doesNotContain("enter[", "make_record");
  }

  @Test
  void aCountedLoopChecksItsBoundsAndItsSharingOnce() {
    String source =
        """
        Scale { xs } =>
            loop i over side, xs[i] = xs[i] * 1.5
            return Is { xs = xs }
        emit Fill { item = 0.5, count = n } to arrays get { value }
        emit Scale { xs = value } to this get { xs as scaled }
        assert scaled[0] > 0
        """;
    assertThat(usualPath("Scale", source))
        .contains("spans[", "set[unshared]")
        .doesNotContain("in_bounds");
  }

  @Test
  void aTablesRowStaysInARegister() {
    String source =
        """
        Sum { table } =>
            loop i over side
                if i = 0, continue
                loop j over side, table[i][j] += table[i - 1][j]
            return Is { table = table }
        emit Fill { item = side, count = n } to arrays get { value }
        emit Sum { table = value } to this get { table as sums }
        assert sums[1][1] = 2
        """;
    assertThat(usualPath("Sum", source)).contains("forget").doesNotContain("= open");
  }

  @Test
  void aRecordThatGoesRoundALoopIsNeverMadeThere() {
    String source =
        """
        ball = { x = 0, speed = 1.5 }
        loop _ over side, ball = ball + { x = ball.x + ball.speed }
        assert ball.x > 0
        """;
    assertThat(usualPath("top level", source)).contains("= add").doesNotContain("= set");
  }

  @Test
  void readingAndWritingAnEntryHashesItsKeyOnce() {
    String source =
        """
        counts = { "k$n" = 0 }
        loop i over side
            key = "k$i"
            counts[key] = counts[key] = null
        assert counts ≠ {}
        """;
    assertThat(usualPath("top level", source)).containsOnlyOnce("= find");
  }

  @Test
  void aHeapOfRecordsIsKeptWithoutMakingAny() {
    String source =
        """
        heap = []
        loop i over side
            heap += { cost = n - i, node = i }
            child = i
            loop
                if child = 0, break
                emit Div { value = child - 1, by = 2 } to math get { value as parent }
                if heap[parent].cost ≤ heap[child].cost, break
                moved = heap[parent]
                heap[parent] = heap[child]
                heap[child] = moved
                child = parent
        assert heap ≠ []
        """;
    assertThat(usualPath("top level", source))
        .contains("inline {cost, node}", "field_at[cost]", "set_fields", "push_fields")
        .doesNotContain("make_record");
  }

  @Test
  void anInlineRecordIsUpdatedInItsArray() {
    String source =
        """
        emit Fill { item = { x = 0, speed = 1.5 }, count = n } to arrays get { value as balls }
        loop i over side, balls[i].x += balls[i].speed
        assert balls ≠ []
        """;
    assertThat(usualPath("top level", source))
        .contains("field_at[x]", "set_fields")
        .doesNotContain("make_record", "= open");
  }

  @Test
  void anAnswerOfSeveralClassesIsNeitherMadeNorTested() {
    String source =
        """
        Judge { x } =>
            if x > 5, return High { by = x - 5 }
            if x > 2, return Low { by = x }
        total = 0
        loop i over side
            emit Judge { x = i } to this get verdict
            if verdict ∈ High, total += verdict.by
        assert total > 0
        """;
    assertThat(usualPath("top level", source))
        .contains("subtract")
        .doesNotContain("call[", "make_record", "is_class");
  }

  @Test
  void anIndexWithinAKnownLengthIsNotChecked() {
    String source =
        """
        weights = [n, 2, 3]
        loop i over side
            emit Mod { value = i, by = %d } to math get { value as at }
            weights[at] += i
        assert weights ≠ []
        """;
    assertThat(usualPath("top level", source.formatted(3))).doesNotContain("in_bounds");
    assertThat(usualPath("top level", source.formatted(4))).contains("in_bounds");
  }

  @Test
  void aValueThatIsOnlyReadIsNotCounted() {
    String source =
        """
        Size { node } =>
            if node = null, return Is { v = 0 }
            emit Size { node = node.next } to this get rest
            return Is { v = rest.v + 1 }
        list = null
        loop _ over side, list = { next = list }
        emit Size { node = list } to this get { v }
        assert v > 0
        """;
    assertThat(usualPath("Size [handler, speculated, hot] -> number", source))
        .contains("field")
        .doesNotContain("retain", "release");
  }

  @Test
  void whatAHostMaySendDoesNotBlurWhatHandlersSendEachOther() {
    String source =
        """
        Total { points } =>
            sum = 0
            loop _ over side
                loop point over points, sum += point.x
            return Is { v = sum }
        Run { scale } =>
            points = []
            loop i over side, points += { x = i * scale }
            emit Total { points = points } to this get total
            return total
        """;
    assertThat(usualPath("Total [handler", source, "--target=shared")).contains("field_via[x]");
  }

  /** All other tests verify the IR, and users' builds do not. */
  @ParameterizedTest
  @ValueSource(strings = {"calls", "editor", "extra/bank", "extra/shortest_paths"})
  void verifyingChangesNothing(String workload) {
    String source = Checkout.ROOT.resolve("bench/workloads/" + workload + "/main.code").toString();
    String[] command = {"build", source, "--target=shared", "--emit", "c"};
    var workspace = new Workspace(directory);
    assertThat(workspace.with("CODE_VERIFY", "0").code(command).succeeds().out())
        .isEqualTo(workspace.code(command).succeeds().out());
  }
}
