package codelang.compiler.cli;

import codelang.compiler.cache.Cache;
import codelang.compiler.driver.Failure;
import codelang.compiler.driver.Installation;
import codelang.compiler.driver.Quoting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Print what a Makefile or a C compiler needs to work with Code.")
final class ConfigCommand implements Callable<Integer> {
  private final Session session;

  @Option(names = "--cflags", description = "The flag that finds code_abi.h and its companions.")
  private boolean cflags;

  @Option(names = "--libs", description = "What a C program links to get their functions.")
  private boolean libs;

  @Option(names = "--makefile", description = "The path of code.mk.")
  private boolean makefile;

  ConfigCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    if (!cflags && !libs && !makefile) {
      throw new Failure("choose --cflags, --libs or --makefile");
    }
    Installation installation = underPlainName(session.installation());
    var words = new ArrayList<String>();
    if (cflags) {
      words.add("-I" + escaped(installation.runtime()));
    }
    if (libs) {
      words.add(escaped(installation.hostArchive()) + " -lm -ldl -pthread");
    }
    if (makefile) {
      words.add(escaped(installation.makeRules()));
    }
    session.out().println(String.join(" ", words));
    return 0;
  }

  /** No quoting survives a shell's {@code $(code config)}, so a path with a space gets an alias. */
  private Installation underPlainName(Installation installation) {
    if (Quoting.isPlain(installation.home().toString())) {
      return installation;
    }
    try (Cache cache = session.openCache()) {
      return cache
          .alias(installation.home())
          .filter(alias -> Quoting.isPlain(alias.toString()))
          .map(Installation::at)
          .orElse(installation);
    }
  }

  /** Failing an alias, backslashes serve make and {@code eval}, as they do for pkg-config. */
  private static String escaped(Path path) {
    var text = new StringBuilder();
    for (String character : path.toString().codePoints().mapToObj(Character::toString).toList()) {
      text.append(Quoting.isPlain(character) ? "" : "\\").append(character);
    }
    return text.toString();
  }
}
