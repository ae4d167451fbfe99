package codelang.compiler.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Checkout;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * An update takes amortised constant time, unless old values are kept. The measure is the bytes
 * allocated and moved by 5,000 updates of a value about that large: a few dozen for each update in
 * place, and thousands for each copy.
 */
final class InPlaceTest {
  private static final int UPDATES = 5000;
  private static final long MOST_BYTES = 400L * UPDATES;

  /** The statements that make a variable {@code v}, and those that change it at step {@code i}. */
  private record Update(String start, String step) {}

  private static final String LIST = "emit Range { end = n } to arrays get made, v = made.value";

  private static final String DEEP = "v = { a = { \"$who\" = { t = {} } }, n = 0 }";

  private static final List<Update> UPDATES_IN_PLACE =
      List.of(
          new Update("v = []", "v += i"),
          new Update("v = []", "v = v + [\"$i\"]"),
          new Update("v = \"\"", "v += \"é$i\""),
          new Update("v = \"\"", "v = \"$v,$i\""),
          new Update("v = \"\"", "v = v + \"é\" + i, assert v[i] ≠ null"),
          new Update("v = {}", "v[\"k$i\"] = i"),
          new Update("v = {}", "v = v + { \"k$i\" = i }"),
          new Update(LIST, "v[i] = 0.5"),
          new Update(LIST, "v = v[0, length - 1)"),
          new Update(LIST, "v = v[1, length)"),
          new Update(LIST, "v += i, v = v[1, length)"),
          new Update("v = []", "old = v, v += i, assert old ≠ v"),
          new Update(LIST, "old = v, v[i] = -1, assert old ≠ v"),
          new Update(LIST, "old = v, v += i, v[i] = -1, assert old ≠ v"),
          new Update(
              "v = {}", "k = i\nif i > 2000, k = 7\nold = v, v[\"k$k\"] = i, assert old ≠ v"),
          new Update("v = []", "v = [i] + v"),
          new Update("v = []", "v = v + [i] + [i + 1]"),
          new Update(LIST, "v = v[1, length) + [i]"),
          new Update("v = \"\"", "v = \"step $i,\" + v"),
          new Update(LIST + ", v = \"$v\"", "v = v[2, length)"),
          new Update(
              "v = {}",
              "v[\"k$i\"] = i, b = i - 2000\n"
                  + "emit Delete { value = v, key = \"k$b\" } to objects get r, v = r.value"),
          new Update("v = {}", "w = v + { \"k$i\" = i }\nif n - i ≠ 7, v = w"),
          new Update(LIST, "w = v, w[i] = -1\nif n - i ≠ 7, v = w"),
          new Update(
              LIST + ", v = { a = { b = v } }", "loop k, e over v\n    e.b[i] = -1\n    v[k] = e"),
          new Update(LIST + ", v = [{ b = v }]", "loop k, e over v\n    e.b[i] = -1\n    v[k] = e"),
          new Update(
              LIST + ", v = { a = { b = v, c = 0 } }",
              "e = v.a, e.b[i] = -1, e.c += 1\nif n - i ≠ 7, v.a = e"),
          new Update(
              LIST + ", v = \"$v\"",
              "emit IndexOf { value = v[i + 3 * n, length), search = \",\" } to strings get _"),
          new Update(DEEP, "t = v.a[who].t\nif i > 3, t[\"k$i\"] = i\nv.a[who].t = t"),
          new Update(DEEP, "u = v.a[who], v.n += 1, u.t[\"k$i\"] = i, v.a[who] = u"),
          new Update(
              DEEP,
              "u = v.a[who]\n"
                  + "v = v + { a = v.a + { \"$who\" = u + { t = u.t + { \"k$i\" = i } } } }"),
          new Update(
              DEEP,
              """
              v.a[who].t["k$i"] = i, v.a[who].t.x = i
              emit Delete { value = v.a[who].t, key = "x" } to objects get r
              v.a[who].t = r.value\
              """),
          new Update(DEEP, "loop k, _ over v.a, v.a[k].t[\"k$i\"] = i"),
          new Update(LIST + ", v = [{ b = v }]", "loop k, e over v, if e.b[0] ≠ 7, v[k].b[i] = -1"),
          new Update(
              "v = {}",
              "v[\"k$i\"] = i\nemit Keys { value = v } to objects get r\n"
                  + "emit Length { value = r.value } to core get c, assert c.value = i + 1"),
          new Update("v = { b = [] }", "v.b += i"),
          new Update("v = { b = [] }", "v.b += [{ c = 0 }], v.b[i].c = i"),
          new Update("v = { b = [{ c = \"\" }] }", "v.b[0].c += \"step\""),
          new Update("v = { b = [], n = 0 }", "b = v.b, b += i, v = v + { b = b, n = i }"),
          new Update("v = { b = [], n = 0 }", "v = v + { b = v.b + [i], n = v.n + 1 }"),
          new Update(LIST + ", v = [v, []]", "row = v[0], row[i] = 0.5, v[0] = row"),
          new Update("v = { t = { \"k$n\" = [] } }", "b = v.t[\"k$n\"], b += i, v.t[\"k$n\"] = b"),
          new Update("v = {}", "b = v[\"k$n\"]\nif b = null, b = []\nv[\"k$n\"] = b + [i]"));

  /** It shows that the measure can tell. A shadow can stand in for only one of three versions. */
  private static final Update COPYING =
      new Update(LIST, "old = v, v[i] = -1, newer = v, v[i] = -2, assert old ≠ v and newer ≠ v");

  /** Its bytes are those of starting the program, which the others are not charged for. */
  private static final Update IDLE = new Update("v = 0", "v = i");

  /** Where an update is made. Each is a program's text, given a number, a start and a step. */
  enum Place {
    TOP_LEVEL(
        """
        if chosen = %1$d
            %2$s
            loop i over steps
                %3$s
            emit Keep { value = v } to this
        """),
    HANDLER(
        """
        Run%1$d =>
            %2$s
            loop i over steps
                %3$s
            emit Keep { value = v } to this
        if chosen = %1$d, emit Run%1$d to this
        """),
    THROUGH_A_HANDLER(
        """
        Step%1$d { v, i } =>
            %3$s
            return Next { v = v }
        if chosen = %1$d
            %2$s
            loop i over steps
                emit Step%1$d { v = v, i = i } to this get next
                v = next.v
            emit Keep { value = v } to this
        """),
    SHARED_BY_HANDLERS(
        """
        %2$s
        Step%1$d { i } =>
            %3$s
        if chosen = %1$d
            loop i over steps, emit Step%1$d { i = i } to this
            emit Keep { value = v } to this
        """);

    private final String template;

    Place(String template) {
      this.template = template;
    }

    String program(List<Update> updates) {
      var text =
          new StringBuilder(
              """
              link "arrays" as arrays
              link "console" as term
              link "env" as env
              link "objects" as objects
              link "strings" as strings
              n = %d
              who = { "k$n" = "k$n" }["k$n"]
              emit Range { end = n } to arrays get { value as steps }
              emit Get { name = "UPDATE", default = 0 } to env get { value as chosen }
              Keep { value } => emit Print { value = value } to term
              """
                  .replace("%d", Integer.toString(UPDATES)));
      for (int i = 0; i < updates.size(); i++) {
        String margin = template.replaceFirst("(?s).*(\\n *)%3.*", "$1");
        String step = updates.get(i).step().replace("\n", margin);
        String part = String.format(Locale.ROOT, template, i, updates.get(i).start(), step);
        // Each update has variables of its own, since some are at the top level.
        text.append(part.replaceAll("\\b(v|made)\\b", "$1" + i));
      }
      return text.toString();
    }
  }

  @Test
  void aTableGoesThroughHandlersThatMayRefuseIt(@TempDir Path directory) {
    String program =
        """
        link "arrays" as arrays
        link "console" as term
        Add { state, key, needs } =>
            loop need over needs
                if state.items[need] = null, return Refused { why = "no " + need }
            loop need over needs
                if need = key, return Refused { why = "itself" }
            return Changed { state = state + { items = state.items + { "$key" = needs } } }
        Apply { state, command } =>
            emit Add { state = state, key = command.key, needs = command.needs } to this get answer
            return answer
        shop = { items = { first = [] } }
        Submit { command } =>
            emit Apply { state = shop, command = command } to this get outcome
            if outcome ∈ Exception or outcome ∈ Refused, return outcome
            shop = outcome.state
        emit Range { end = 3000 } to arrays get steps
        loop i over steps.value
            emit Submit { command = { key = "k$i", needs = ["first"] } } to this get _
            emit Submit { command = { key = "j$i", needs = ["none"] } } to this get _
        assert shop.items.k2999 = ["first"] and shop.items.j0 = null
        emit Print { value = "done" } to term
        """;
    assertThat(bytesCopied(metered(directory).build(program), 0)).isLessThan(MOST_BYTES);
  }

  private static Workspace metered(Path directory) {
    Workspace workspace = new Workspace(directory);
    Path meter = Checkout.ROOT.resolve("compiler/src/test/c/copy_meter.c");
    workspace.exec("cc", "-c", "-o", "meter.o", meter.toString()).succeeds();
    return workspace.with(
        "LDFLAGS",
        workspace.path("meter.o")
            + " -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=memmove");
  }

  @ParameterizedTest
  @EnumSource
  void updatesCopyNothing(Place place, @TempDir Path directory) {
    List<Update> updates =
        Stream.concat(Stream.of(COPYING, IDLE), UPDATES_IN_PLACE.stream()).toList();
    Workspace workspace = metered(directory).build(place.program(updates));

    assertThat(bytesCopied(workspace, 0)).isGreaterThan(10 * MOST_BYTES);
    var softly = new SoftAssertions();
    long idle = bytesCopied(workspace, 1);
    for (int i = 2; i < updates.size(); i++) {
      softly
          .assertThat(bytesCopied(workspace, i) - idle)
          .as(updates.get(i).step())
          .isLessThan(MOST_BYTES);
    }
    softly.assertAll();
  }

  private static long bytesCopied(Workspace workspace, int update) {
    Outcome outcome = workspace.with("UPDATE", Integer.toString(update)).exec("./program");
    assertThat(outcome.succeeds().out()).isNotEmpty();
    return Long.parseLong(outcome.err().strip());
  }
}
