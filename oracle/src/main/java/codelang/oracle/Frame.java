package codelang.oracle;

import codelang.compiler.resolve.Variable;
import java.util.HashMap;
import java.util.Map;

/** The variables that one invocation sees: its own, and the top-level ones that all share. */
record Frame(Map<Variable, Value> topLevel, Map<Variable, Value> own) {
  Frame() {
    this(new HashMap<>(), new HashMap<>());
  }

  Frame forInvocation() {
    return new Frame(topLevel, new HashMap<>());
  }

  Value read(Variable variable) {
    if (!home(variable).containsKey(variable)) {
      throw new Failure("undefined variable '" + variable.name() + "'");
    }
    return home(variable).get(variable);
  }

  void write(Variable variable, Value value) {
    home(variable).put(variable, value);
  }

  private Map<Variable, Value> home(Variable variable) {
    return variable.isTopLevel() ? topLevel : own;
  }
}
