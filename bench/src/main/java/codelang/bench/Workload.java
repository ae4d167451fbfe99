package codelang.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A program that reads its size from the variable N and prints one checksum. */
record Workload(String name, Path directory, String size, String checksum) {
  /** The workloads that the tables in {@code set} list, at one size. */
  static List<Workload> read(Path set, Options.Size size) throws IOException {
    Path table = set.resolve(size == Options.Size.LARGE ? "large.tsv" : "workloads.tsv");
    int column = size == Options.Size.FULL ? 3 : 1;
    List<String> lines = Files.readAllLines(table, UTF_8);
    var workloads = new ArrayList<Workload>();
    for (String line : lines.subList(1, lines.size())) {
      String[] cells = line.split("\t", -1);
      workloads.add(
          new Workload(cells[0], set.resolve(cells[0]), cells[column], cells[column + 1]));
    }
    return workloads;
  }

  Path source(String extension) {
    return directory.resolve("main." + extension);
  }

  /** The command line {@code words}, given this size and held to this checksum. */
  Contender contender(String title, Object... words) {
    return Contender.of(title, Command.in(directory, words).with("N", size))
        .printing(checksum + "\n");
  }
}
