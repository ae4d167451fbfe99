package codelang.compiler.coverage;

import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.source.Span;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The counts of every source file, summed over any number of runs. Threads may share one. */
public final class Coverage {
  /** The variable that names the file to which a counting program appends as it ends. */
  public static final String VARIABLE = "CODE_COVERAGE";

  /** Count, line, column and file. One that was cut short is left out. */
  private static final Pattern RECORD = Pattern.compile("(\\d+) (\\d+) (\\d+) ([^\0]*)\0");

  private final SortedMap<Path, FileCounts> files = new TreeMap<>();

  /** Adds what could have run in {@code program}, and the {@code records} of what did. */
  public synchronized void add(Program program, String records) {
    declare(program.statements());
    for (Handler handler : program.handlers()) {
      countsOf(handler.span()).declareHandler(handler.className(), handler.span());
      declare(handler.body());
    }
    var byName = new HashMap<String, FileCounts>();
    program.files().forEach(file -> byName.put(file.displayPath(), files.get(file.path())));
    for (Matcher record = RECORD.matcher(records); record.find(); ) {
      FileCounts counts = byName.get(record.group(4));
      if (counts != null) {
        counts.add(
            Integer.parseInt(record.group(2)),
            Integer.parseInt(record.group(3)),
            Long.parseLong(record.group(1)));
      }
    }
  }

  private void declare(List<Stmt> statements) {
    for (Stmt statement : statements) {
      if (!(statement instanceof Stmt.Include)) {
        countsOf(statement.span()).declare(statement.span());
      }
      if (statement instanceof Stmt.If branch
          && !branch.body().isEmpty()
          && !(branch.condition() instanceof Expr.Constant)) {
        countsOf(branch.span()).declareBranch(branch.span(), branch.body().get(0).span());
      }
      declare(statement.body());
    }
  }

  private FileCounts countsOf(Span span) {
    return files.computeIfAbsent(
        span.file().path(), path -> new FileCounts(span.file().displayPath()));
  }

  /** The tracefile that {@code genhtml} reads. */
  public synchronized String lcov() {
    var text = new StringBuilder();
    for (Map.Entry<Path, FileCounts> file : files.entrySet()) {
      // The format has no way to quote a line break.
      text.append("SF:").append(file.getKey().toString().replaceAll("[\r\n]", "\uFFFD"));
      text.append('\n').append(file.getValue().lcov()).append("end_of_record\n");
    }
    return text.toString();
  }

  /** A row for each file, and one for all. */
  public synchronized String summary() {
    var text = new StringBuilder(String.format(Locale.ROOT, "%18s%18s\n", "lines", "branches"));
    var lines = new Share(0, 0);
    var branches = new Share(0, 0);
    for (FileCounts file : files.values()) {
      text.append(row(file.lines(), file.branches(), file.name()));
      lines = lines.plus(file.lines());
      branches = branches.plus(file.branches());
    }
    return text + row(lines, branches, "all files");
  }

  private static String row(Share lines, Share branches, String name) {
    return String.format(Locale.ROOT, "%18s%18s  %s\n", lines, branches, name);
  }
}
