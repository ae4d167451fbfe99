package codelang.compiler.cli;

import picocli.CommandLine.Option;

/** The launcher acts on this option. To the compiler, each round is an ordinary command. */
final class WatchOption {
  @Option(names = "--watch", description = "Do it again whenever an input changes.")
  boolean watch;
}
