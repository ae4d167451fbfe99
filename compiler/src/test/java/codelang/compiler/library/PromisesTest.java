package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import codelang.loader.bundled.Answer;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.BundledModules;
import codelang.loader.bundled.Field;
import codelang.loader.bundled.Particle;
import codelang.loader.bundled.Promise;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The optimiser takes a contract's answers as proved, so awkward fields are sent to every particle
 * that is safe to try, and each answer is held against its contract.
 */
final class PromisesTest {
  private static final List<String> MODULES =
      List.of(
          "math",
          "arrays",
          "strings",
          "objects",
          "bytes",
          "env",
          "json",
          "csv",
          "regex",
          "time",
          "uuid",
          "markdown");
  private static final int TRIES = 300;
  private static final Pattern LONG_NUMBER = Pattern.compile("(?<![.\\d])\\d{20,}");

  private static final List<JsonElement> POOL =
      JsonParser.parseString(
              """
              [null, true, false,
               0, -0.0, 1, -1, 2, 12, 31, 0.5, -0.25, 100, 1e-320, 2147483648, 4294967295,
               9007199254740991, -9007199254740991, 1e308, -1e308,
               "", "a", ",", "left", "NUMBER", "FLAG", "-0", "é🐟\\u0000", "%41", "a,b\\n1,2", "(a)|",
               "01890a5d-ac96-774b-bcce-b302099a8057",
               [], [-0.0], [3, 1, 3], [1e308, 1e308], [true], ["b", "a"], [{"a": 2}, {"a": 1}], [[1], []],
               {}, {"a": -0.0}, {"_class": "Tag", "a": [1]}]
              """)
          .getAsJsonArray()
          .asList();

  private record Trial(String module, Particle particle, JsonObject sent) {}

  private final Random random = new Random(1);

  @Test
  void everyAnswerKeepsItsPromise(@TempDir Path directory) {
    var trials = new ArrayList<Trial>();
    for (String name : MODULES) {
      BundledModule module = new BundledModules().get(name);
      for (Particle particle : module.particles()) {
        if (particle.className().equals("Config")) {
          continue; // It would hide the environment from the other trials.
        }
        Stream.generate(() -> new Trial(name, particle, fields(particle)))
            .limit(TRIES)
            .distinct()
            .forEach(trials::add);
      }
    }
    String input =
        trials.stream()
            .map(trial -> "[\"" + trial.module() + "\"," + trial.sent() + "]\n")
            .collect(Collectors.joining());
    Workspace workspace =
        Libraries.needing(new Workspace(directory), "regex", "markdown")
            .sanitized()
            .with("NUMBER", "-0")
            .with("FLAG", "no");
    List<String> answers =
        workspace.build(program()).feed(input, "./program").succeeds().out().lines().toList();

    assertThat(answers).hasSameSizeAs(trials);
    var answered = new HashSet<Particle>();
    for (int i = 0; i < trials.size(); i++) {
      Trial trial = trials.get(i);
      JsonObject answer = parse(answers.get(i));
      if (answer.get("_class").getAsString().equals("Exception")) {
        assertThat(answer.get("source").getAsString()).isEqualTo(trial.module());
      } else {
        check(trial, answer);
        answered.add(trial.particle());
      }
    }
    assertThat(answered).containsAll(trials.stream().map(Trial::particle).distinct().toList());
  }

  /** Gson would take a number that is written out in very many digits for a string. */
  private static JsonObject parse(String answer) {
    String shortened =
        LONG_NUMBER.matcher(answer).replaceAll(digits -> Double.valueOf(digits.group()).toString());
    return JsonParser.parseString(shortened).getAsJsonObject();
  }

  private static String program() {
    var links = new StringBuilder();
    var emits = new StringBuilder();
    for (String module : MODULES) {
      links.append("link \"@\" as @\n".replace("@", module));
      emits.append(
          """
              if trial[0] = "@"
                  emit trial[1] to @ get answer
                  emit Print { value = "$answer" } to c
          """
              .replace("@", module));
    }
    return links
        + """
        link "console" as c
        loop
            emit ReadLine to c get { value as line }
            if line = null, break
            emit Parse { text = line } to json get { value as trial }
        """
        + emits;
  }

  /** Mostly of the right kind, so that most trials get past the checks. */
  private JsonObject fields(Particle particle) {
    var sent = new JsonObject();
    sent.addProperty("_class", particle.className());
    for (Field field : particle.fields()) {
      if (random.nextInt(field.presence() == Field.Presence.NEED ? 30 : 2) > 0) {
        List<JsonElement> choices =
            random.nextInt(15) == 0
                ? POOL
                : POOL.stream().filter(value -> keeps(field.type(), value, sent)).toList();
        sent.add(field.name(), choices.get(random.nextInt(choices.size())));
      }
    }
    return sent;
  }

  private static void check(Trial trial, JsonObject answer) {
    Answer contract = trial.particle().answer().orElseThrow();
    var keys = new ArrayList<>(List.of("_class"));
    contract.parts().forEach(part -> keys.add(part.name()));
    assertThat(answer.keySet()).containsExactlyElementsOf(keys);
    assertThat(answer.get("_class").getAsString()).isEqualTo(contract.className());
    for (Answer.Part part : contract.parts()) {
      assertThat(keeps(part.promise(), answer.get(part.name()), trial.sent()))
          .as("%s answered %s, which must be %s", trial.sent(), answer, part)
          .isTrue();
    }
  }

  private static boolean keeps(Promise promise, JsonElement value, JsonObject sent) {
    if (promise instanceof Promise.Kind kind) {
      return switch (kind) {
        case ANY -> true;
        case FINITE -> isFinite(value);
        default -> kind == kindOf(value);
      };
    }
    if (promise instanceof Promise.Whole whole) {
      double n = isFinite(value) ? value.getAsDouble() : Double.NaN;
      return n == Math.rint(n) && n >= (double) whole.least() && n <= (double) whole.most();
    }
    if (promise instanceof Promise.ArrayOf array) {
      return value.isJsonArray()
          && value.getAsJsonArray().asList().stream()
              .allMatch(element -> keeps(array.element(), element, sent));
    }
    if (promise instanceof Promise.Either either) {
      return keeps(either.first(), value, sent) || keeps(either.second(), value, sent);
    }
    if (promise instanceof Promise.ValuesOf values) {
      return sent.getAsJsonObject(values.field()).asMap().containsValue(value);
    }
    if (promise instanceof Promise.TypeOf same) {
      JsonElement model = field(sent, same.field());
      return (model.isJsonArray() && value.isJsonArray())
          ? model.getAsJsonArray().asList().containsAll(value.getAsJsonArray().asList())
          : model.equals(value);
    }
    JsonElement model = field(sent, ((Promise.ReadLike) promise).field());
    return (kindOf(model) == Promise.Kind.NUMBER || kindOf(model) == Promise.Kind.BOOLEAN)
        ? kindOf(value) == kindOf(model)
        : (kindOf(value) == Promise.Kind.STRING || model.equals(value));
  }

  private static JsonElement field(JsonObject sent, String name) {
    return Objects.requireNonNullElse(sent.get(name), JsonNull.INSTANCE);
  }

  /** An infinity or a NaN is printed as a bare word, which Gson takes for a string. */
  private static boolean isFinite(JsonElement value) {
    return kindOf(value) == Promise.Kind.NUMBER && !value.getAsString().equals("-0");
  }

  /** An Array has no kind of its own among the promises. */
  private static Promise.Kind kindOf(JsonElement value) {
    if (value instanceof JsonPrimitive primitive) {
      if (primitive.isBoolean()) {
        return Promise.Kind.BOOLEAN;
      }
      return primitive.isNumber() ? Promise.Kind.NUMBER : Promise.Kind.STRING;
    }
    if (value.isJsonArray()) {
      return Promise.Kind.ANY;
    }
    return value.isJsonNull() ? Promise.Kind.NULL : Promise.Kind.OBJECT;
  }
}
