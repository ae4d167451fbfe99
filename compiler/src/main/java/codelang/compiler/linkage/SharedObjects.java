package codelang.compiler.linkage;

import codelang.compiler.resolve.NativeLink;
import codelang.compiler.resolve.Program;
import codelang.loader.LinkTarget;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The {@code .so} files that a program links, as it looks for them in its own directory. */
public final class SharedObjects {
  private SharedObjects() {}

  /** Files of one name are numbered, so that one is never loaded in place of another. */
  public static Map<Path, String> namesBeside(Program program) {
    List<Path> files =
        program.nativeLinks().stream()
            .map(NativeLink::module)
            .filter(LinkTarget.SharedLibrary.class::isInstance)
            .map(module -> ((LinkTarget.SharedLibrary) module).path())
            .distinct()
            .toList();
    var names = new LinkedHashMap<Path, String>();
    for (Path file : files) {
      String name = String.valueOf(file.getFileName());
      List<Path> namesakes = files.stream().filter(other -> other.endsWith(name)).toList();
      names.put(file, namesakes.size() == 1 ? name : (namesakes.indexOf(file) + 1) + "-" + name);
    }
    return names;
  }
}
