package codelang.loader;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where the links of one file are looked for.
 *
 * @param near the file's own directory, then its project's modules; these come before the lock
 * @param far {@code CODE_MODULE_PATH}, then the user's modules; these come after it
 * @param installed the roots under which a lock's entries may be
 * @param lockFile where the project's lock would be
 */
record Roots(List<Path> near, List<Path> far, List<Path> installed, Optional<Path> lockFile) {
  static Roots of(Path linkingFile, SearchSettings settings, Inputs inputs) {
    Path directory = linkingFile.toAbsolutePath().resolveSibling("");
    Optional<CodeDirectory> project = CodeDirectory.nearest(directory, inputs::hasDirectory);
    Optional<Path> projectModules = project.map(CodeDirectory::modules);
    return new Roots(
        plus(List.of(directory), projectModules),
        plus(settings.modulePath(), settings.userModules()),
        plus(projectModules.stream().toList(), settings.userModules()),
        project.map(CodeDirectory::lockFile));
  }

  List<Path> all() {
    return Stream.concat(near.stream(), far.stream()).distinct().toList();
  }

  private static List<Path> plus(List<Path> first, Optional<Path> last) {
    var paths = new ArrayList<>(first);
    last.ifPresent(paths::add);
    return List.copyOf(paths);
  }
}
