package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Format and Parse of the time module. */
final class TimestampsTest {
  private static final String PATTERN =
      "%F %T %Z %a %j %V %G %g %U %W %u %w %A %B %C %y %e %k %l %I %p %P %s %z";

  @Test
  void transcript(@TempDir Path directory) throws IOException {
    new Transcript("time", Files.readAllLines(Transcript.DIRECTORY.resolve("timestamps.txt")))
        .verify(new Workspace(directory).sanitized().with("TZ", "Asia/Kolkata"), "");
  }

  /** The moments are from 1880 to 2100, and then each half hour of a year that only rules cover. */
  @Test
  void zonesAgreeWithTheDateCommand(@TempDir Path directory) {
    long[] moments =
        LongStream.concat(
                new Random(1).longs(500, -2_840_000_000L, 4_100_000_000L),
                LongStream.range(0, 366 * 48).map(step -> 2_366_841_600L + 1800 * step))
            .toArray();
    var workspace = new Workspace(directory);
    workspace
        .write(
            "moments",
            LongStream.of(moments).mapToObj(at -> "@" + at + "\n").collect(Collectors.joining()))
        .build(
            """
            link "console" as c
            link "env" as env
            link "json" as json
            link "time" as time
            emit Args to env get { value as args }
            loop
                emit ReadLine to c get { value as line }
                if line = null, break
                emit Parse { text = line[1, length) } to json get { value as seconds }
                moment = { ms = seconds * 1000, zone = args[0] }
                emit Format { pattern = args[1] } + moment to time get shown
                emit Print { value = shown.value } to c
                emit Format + moment to time get stamp
                emit Parse { text = stamp.value } to time get back
                assert back.value = moment.ms
                emit Parse { text = shown.value[0, 19), zone = args[0] } to time get first
                emit Format { pattern = "%F %T" } + moment + { ms = first.value } to time get again
                assert first.value ≤ moment.ms and again.value = shown.value[0, 19)
            """);
    for (String zone :
        List.of(
            "America/New_York",
            "America/Nuuk",
            "America/Santiago",
            "Asia/Kathmandu",
            "Australia/Lord_Howe",
            "Europe/Dublin",
            "Pacific/Apia",
            "Etc/GMT+5")) {
      Workspace there = workspace.with("ZONE", zone).with("PATTERN", PATTERN);
      String theirs =
          there.shell("LC_ALL=C TZ=$ZONE date -f moments \"+$PATTERN\"").succeeds().out();
      String ours = there.shell("./program $ZONE \"$PATTERN\" <moments").succeeds().out();
      assertThat(ours.lines().toList())
          .as(zone)
          .hasSize(moments.length)
          .isEqualTo(theirs.lines().toList());
    }
  }
}
