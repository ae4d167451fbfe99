package codelang.codegen.emit;

import codelang.codegen.ir.Function;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * How a function is called in C. It returns its results, then whether it did not escape, leaving
 * out what it does not need; when that is more than one thing, they come in a struct.
 */
final class Signature {
  private final Function function;
  private final boolean hasStatus;

  Signature(Function function) {
    this.function = function;
    hasStatus = function.role() == Function.Role.TOP_LEVEL || function.mayEscape();
  }

  String name() {
    return isEntry() ? function.name() : "code_rt_do_" + C.mangle(function.name());
  }

  private boolean isEntry() {
    return function.role() == Function.Role.ENTRY;
  }

  boolean hasStatus() {
    return hasStatus;
  }

  Repr parameter(int index) {
    return isEntry() ? Repr.BOXED : Repr.of(function.parameters().get(index).type());
  }

  Repr result(int index) {
    return isEntry() ? Repr.BOXED : Repr.of(function.resultTypes().get(index));
  }

  private int resultCount() {
    return function.resultTypes().size();
  }

  boolean returnsStruct() {
    return resultCount() + (hasStatus ? 1 : 0) > 1;
  }

  String structName() {
    return "Answer_" + C.mangle(function.name());
  }

  List<String> members() {
    var members = new ArrayList<String>();
    for (int i = 0; i < resultCount(); i++) {
      members.add(result(i).declare("v" + i));
    }
    if (hasStatus) {
      members.add("bool ok");
    }
    return members;
  }

  /** Declares something of the type that it returns. */
  String declareReturned(String name) {
    if (returnsStruct()) {
      return structName() + " " + name;
    }
    return resultCount() == 1 ? result(0).declare(name) : (hasStatus ? "bool " : "void ") + name;
  }

  String resultOf(String returned, int index) {
    return returnsStruct() ? returned + ".v" + index : returned;
  }

  String statusOf(String returned) {
    return returnsStruct() ? returned + ".ok" : returned;
  }

  String returning(List<String> results) {
    var parts = new ArrayList<>(results);
    if (hasStatus) {
      parts.add("true");
    }
    String all = String.join(", ", parts);
    return returnsStruct() ? "return (" + structName() + "){" + all + "}" : "return " + all;
  }

  String escaping() {
    return returnsStruct() ? "return (" + structName() + "){.ok = false}" : "return false";
  }

  String declaration() {
    var parameters = new StringJoiner(", ").setEmptyValue("void");
    for (int i = 0; i < function.parameters().size(); i++) {
      parameters.add(parameter(i).declare("p" + i));
    }
    return declareReturned(name() + "(" + parameters + ")");
  }
}
