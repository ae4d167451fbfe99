package codelang.compiler.linkage;

import codelang.compiler.platform.Platform;
import codelang.compiler.resolve.Program;
import java.nio.file.Path;

/**
 * What is to be linked.
 *
 * @param output the artifact's absolute path, from which it will look for its shared modules
 * @param name {@code --prefix}, or else the library's name; any text will do
 * @param typedEntries whether a library gets typed entry points, and a header that declares them
 */
public record LinkRequest(
    Program program,
    Artifact artifact,
    Platform platform,
    Path output,
    String name,
    boolean typedEntries) {}
