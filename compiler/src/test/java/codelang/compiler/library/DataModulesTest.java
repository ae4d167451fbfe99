package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import codelang.harness.Workspace;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The modules json, csv, regex, time and uuid, by self-checking programs under the sanitizers. */
final class DataModulesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"json", "csv", "regex", "time", "uuid"})
  void answersAndFailsAsDocumented(String module) {
    Workspace workspace =
        new Workspace(directory)
            .sanitized()
            .with("TZ", "NST3:30")
            .copy("compiler/src/test/resources/library/cases");
    String source = workspace.read(module + "_cases.code");
    assumeTrue(
        !source.contains("link \"regex\"")
            || workspace.exec("pkg-config", "libpcre2-8").status() == 0,
        "PCRE2 is not installed");
    workspace.run(source, "--debug").prints("");
  }

  @Test
  void datesAgreeWithTheJdk() {
    long far = 100_000_000_000L;
    List<Long> days =
        LongStream.concat(
                LongStream.rangeClosed(-800_000, -800_000 + 146_097),
                LongStream.concat(LongStream.of(-far, far), new Random(1).longs(5000, -far, far)))
            .boxed()
            .toList();
    List<String> dates =
        new Workspace(directory)
            .sanitized()
            .build(
                """
                link "console" as term
                link "json" as json
                link "time" as time
                emit ReadAll to term get { value as text }
                emit Parse { text = text } to json get { value as all }
                loop days over all
                    emit DateFromDays { days = days } to time get { year, month, day, weekday }
                    emit DaysFromDate { year = year, month = month, day = day } to time get back
                    assert back.value = days or year > 100000000 or year < -100000000
                    emit Print { value = "$year $month $day $weekday" } to term
                """)
            .feed(days.toString(), "./program")
            .succeeds()
            .out()
            .lines()
            .toList();
    assertThat(dates).isEqualTo(days.stream().map(DataModulesTest::dateOf).toList());
  }

  private static String dateOf(long days) {
    LocalDate date = LocalDate.ofEpochDay(days);
    int weekday = date.getDayOfWeek().getValue() % 7;
    return date.getYear() + " " + date.getMonthValue() + " " + date.getDayOfMonth() + " " + weekday;
  }
}
