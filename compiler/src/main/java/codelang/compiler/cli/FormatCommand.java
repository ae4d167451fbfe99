package codelang.compiler.cli;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.driver.Failure;
import codelang.compiler.format.Formatter;
import codelang.compiler.source.Limits;
import codelang.compiler.source.SourceFile;
import codelang.compiler.syntax.SourceReader;
import codelang.loader.IoErrors;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Lay source files out in the standard way.")
final class FormatCommand implements Callable<Integer> {
  private static final String STANDARD_INPUT = "<stdin>";

  private final Session session;

  @Option(names = "--check", description = "Write nothing; fail if a file would change.")
  private boolean checkOnly;

  @Parameters(
      arity = "1..*",
      paramLabel = "<path>",
      description = "A file, a directory to search for *.code files, or - for standard input.")
  private List<String> paths = new ArrayList<>();

  FormatCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws IOException, RefusedException {
    if (!paths.contains("-")) {
      return formatFiles();
    }
    if (paths.size() > 1) {
      throw new Failure("error: '-' cannot be given together with other paths");
    }
    return formatInput();
  }

  /** Text that is refused prints nothing, so that an editor keeps what it has. */
  private int formatInput() throws IOException, RefusedException {
    byte[] input = session.in().readNBytes(Limits.SOURCE_SIZE + 1);
    String formatted = Formatter.format(SourceReader.decode(Path.of("-"), STANDARD_INPUT, input));
    if (!checkOnly) {
      session.out().print(formatted);
    } else if (!Arrays.equals(formatted.getBytes(StandardCharsets.UTF_8), input)) {
      session.err().println("would reformat " + STANDARD_INPUT);
      return 1;
    }
    return 0;
  }

  private int formatFiles() throws IOException {
    int changed = 0;
    int skipped = 0;
    for (Path file : SourceFiles.collect(session.environment(), paths)) {
      try {
        changed += format(file) ? 1 : 0;
      } catch (RefusedException e) {
        skip(file, inOneLine(e.diagnostics().get(0)));
        skipped++;
      } catch (IOException e) {
        skip(file, IoErrors.reason(e));
        skipped++;
      }
    }
    if (changed > 0 && checkOnly) {
      session.err().println(changed + " file(s) need formatting");
    } else if (changed > 0) {
      session.out().println("formatted " + changed + " file(s)");
    }
    return skipped > 0 || (checkOnly && changed > 0) ? 1 : 0;
  }

  /** Returns whether the file differed. */
  private boolean format(Path file) throws RefusedException, IOException {
    SourceFile source = SourceReader.read(file, session.environment().directory());
    byte[] formatted = Formatter.format(source).getBytes(StandardCharsets.UTF_8);
    if (Arrays.equals(formatted, Files.readAllBytes(source.path()))) {
      return false;
    }
    if (checkOnly) {
      session.err().println("would reformat " + file);
    } else {
      replace(source.path(), formatted);
    }
    return true;
  }

  /** Whatever happens, the file holds either its old text or all of the new. */
  private static void replace(Path file, byte[] content) throws IOException {
    if (!Files.isWritable(file)) {
      throw new AccessDeniedException(file.toString());
    }
    Path draft = Files.createTempFile(file.getParent(), ".format", ".tmp");
    try {
      // The copy brings along the owner and permissions.
      Files.copy(
          file, draft, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
      Files.write(draft, content, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.DSYNC);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static String inOneLine(Diagnostic error) {
    return error.span() == null
        ? error.message()
        : "line " + error.span().line() + ": " + error.message();
  }

  private void skip(Path file, String reason) {
    session.err().println("skipped " + file + " (" + reason + ")");
  }
}
