package codelang.compiler.driver;

import java.util.List;
import java.util.Locale;

/** The forms of the rule that lists a build's inputs. They differ only in how names are quoted. */
public enum Depfile {
  MAKE,
  /** CMake reads this one too. Both take most of make's escapes for a part of the name. */
  NINJA;

  /** It stands for an input that cannot be named. No such file exists, so the target is rebuilt. */
  private static final String UNNAMEABLE = ".code-input-that-cannot-be-named";

  String text(String target, List<String> inputs) {
    if (!(this == MAKE ? Quoting.canBeTarget(target) : Quoting.canBeInNinja(target))) {
      throw new Failure(
          ("error: " + name().toLowerCase(Locale.ROOT) + " cannot name '" + target + "' in a rule")
              + " — rename the output");
    }
    List<String> names =
        inputs.stream().map(name -> canBeInput(name) ? name : UNNAMEABLE).distinct().toList();
    var text = new StringBuilder(asTarget(target)).append(':');
    names.forEach(name -> text.append(" \\\n  ").append(asInput(name)));
    text.append('\n');
    // With a rule of its own, an input that is deleted counts as changed and does not stop make.
    names.forEach(name -> text.append('\n').append(asTarget(name)).append(":\n"));
    return text.toString();
  }

  private boolean canBeInput(String name) {
    return this == MAKE ? Quoting.canBePrerequisite(name) : Quoting.canBeInNinja(name);
  }

  private String asTarget(String name) {
    return this == MAKE ? Quoting.target(name) : Quoting.ninja(name);
  }

  private String asInput(String name) {
    return this == MAKE ? Quoting.prerequisite(name) : Quoting.ninja(name);
  }
}
