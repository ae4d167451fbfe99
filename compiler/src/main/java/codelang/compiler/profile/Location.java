package codelang.compiler.profile;

import java.nio.file.Path;

/** A line of Code or C, and the C function that the debug information puts it in. */
public record Location(String function, Path file, int line) {}
