package codelang.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Many idioms in one program, so that they are built once. The variable IDIOM chooses one, and
 * growth/rounds.code times it.
 */
record GrowthProgram(String name, String source) {
  private static final Pattern CHOICE = Pattern.compile("if idiom = \"([^\"]+)\"");

  private static final String PRELUDE =
      """
      link "rounds"
      link "arrays" as arrays
      link "console" as term
      link "json" as json
      link "objects" as objects
      link "strings" as strings

      | The compiler cannot know that this is a Number, so arithmetic on it might fail.
      emit Parse { text = "2" } to json get { value as two }
      total = 0
      line = "a line of thirty-two characters\\n"
      Check { i } =>
          if i + two < 0, return Rejected
          return Accepted
      """;

  private static final String ROUNDS =
      """

      emit Plan to this get { idiom, sizes }
      loop round, n over sizes
          emit Range { end = n } to arrays get { value as turns }
          emit Start to this
      %s    emit Stop { round = round, n = n } to this get { again }
          if not again, break
      """;

  /** The programs in {@code directory}, then for each place one without and one with tracing. */
  static List<GrowthProgram> all(Path directory) throws IOException {
    var programs = new ArrayList<>(written(directory));
    for (Idiom.Place place : Idiom.Place.values()) {
      var plain = new ArrayList<Idiom>();
      var traced = new ArrayList<Idiom>();
      for (Operation operation : Operation.values()) {
        for (Idiom.Between between : Idiom.Between.values()) {
          plain.add(new Idiom(operation, place, between));
        }
        traced.add(new Idiom(operation, place, Idiom.Between.NOTHING));
      }
      String name = place.name().toLowerCase(Locale.ROOT);
      programs.add(inHandlers(name, plain));
      programs.add(traced(name + "_traced", traced));
    }
    return programs;
  }

  static List<GrowthProgram> written(Path directory) throws IOException {
    var programs = new ArrayList<GrowthProgram>();
    for (String name : List.of("everyday", "links")) {
      programs.add(
          new GrowthProgram(name, Files.readString(directory.resolve(name + ".code"), UTF_8)));
    }
    return programs;
  }

  /** Each idiom's loop is in a handler of its own. */
  static GrowthProgram inHandlers(String name, List<Idiom> idioms) {
    var source = new Source();
    for (Idiom idiom : idioms) {
      source.add(
          idiom,
          Idiom.block("Run# { turns, n } =>", idiom.statements(), "return Done"),
          "emit Run# { turns = turns, n = n } to this get done\nassert done ∈ Done");
    }
    return new GrowthProgram(name, source.text());
  }

  /** The loops are at the top level, where each emit is reported to Trace with its particle. */
  static GrowthProgram traced(String name, List<Idiom> idioms) {
    var source = new Source();
    source.declarations.append("Trace { root } =>\n    if root.particle ≠ null, total += 1\n");
    idioms.forEach(idiom -> source.add(idiom, "", idiom.statements()));
    return new GrowthProgram(name, source.text());
  }

  private static final class Source {
    final StringBuilder declarations = new StringBuilder(PRELUDE);
    private final StringBuilder choices = new StringBuilder();
    private int count;

    void add(Idiom idiom, String handler, String statements) {
      String number = Integer.toString(++count);
      String own = "\n| " + idiom.name() + "\n" + idiom.declarations() + handler;
      String choice = Idiom.block("if idiom = \"" + idiom.name() + "\"", statements);
      declarations.append(own.replace("#", number));
      choices.append(choice.replace("#", number).indent(4));
    }

    String text() {
      return declarations + ROUNDS.replace("%s", choices);
    }
  }

  List<String> idioms() {
    return CHOICE.matcher(source).results().map(choice -> choice.group(1)).toList();
  }

  /** Saves this program in {@code target}, with the file that it links from {@code directory}. */
  Path save(Path directory, Path target) throws IOException {
    Files.copy(directory.resolve("rounds.code"), target.resolve("rounds.code"));
    return Files.writeString(target.resolve(name + ".code"), source, UTF_8);
  }
}
