package codelang.compiler.resolve;

import codelang.compiler.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A whole program with every name resolved. All lists and maps are in program order.
 *
 * @param statements the entry file's top level, with linked files nested in it
 * @param handlers those of all files; no two have the same class
 * @param types the definitions that a {@link Label.Named} refers to
 * @param nativeLinks the top-level native links; each stands at its own index
 * @param exports the entry file's exported variables, each name once
 * @param files each source file once, the entry file first
 * @param inputs every file that was read or that a link resolved to
 * @param absentInputs every path that would have changed the program had a file been there
 */
public record Program(
    List<Stmt> statements,
    List<Handler> handlers,
    Map<String, Label> types,
    List<NativeLink> nativeLinks,
    List<Variable> exports,
    List<SourceFile> files,
    List<Path> inputs,
    List<Path> absentInputs) {}
