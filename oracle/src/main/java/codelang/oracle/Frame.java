package codelang.oracle;

import codelang.compiler.resolve.Variable;
import java.util.HashMap;
import java.util.Map;

/** The variables that one invocation sees: its own, and the top-level ones that all share. */
record Frame(Map<Variable, Value> topLevel, Map<Variable, Value> own, boolean inHandler) {
  Frame() {
    this(new HashMap<>(), new HashMap<>(), false);
  }

  Frame forInvocation() {
    return new Frame(topLevel, new HashMap<>(), true);
  }

  Value read(Variable variable) {
    Value value = home(variable).get(variable);
    if (value == null) {
      throw new Failure("undefined variable '" + variable.name() + "'");
    }
    return value;
  }

  void write(Variable variable, Value value) {
    home(variable).put(variable, value);
  }

  private Map<Variable, Value> home(Variable variable) {
    return variable.isTopLevel() ? topLevel : own;
  }
}
