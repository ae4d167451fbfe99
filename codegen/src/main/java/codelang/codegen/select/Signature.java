package codelang.codegen.select;

import codelang.codegen.ir.Function;
import codelang.codegen.ir.Tier;
import codelang.codegen.low.Declaration;
import codelang.codegen.low.Expr;
import codelang.codegen.low.Names;
import codelang.codegen.low.Statement;
import codelang.codegen.low.Variable;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/**
 * How a function is called in C. It returns its results, then whether it did not escape, leaving
 * out what it does not need; when that is more than one thing, they come in a struct.
 */
final class Signature {
  private static final String STATUS = "ok";

  private final Function function;
  private final String name;
  private final boolean hasStatus;

  Signature(Function function) {
    this.function = function;
    name = isEntry() ? function.name() : "code_rt_do_" + Names.mangle(function.name());
    hasStatus =
        function.role() == Function.Role.TOP_LEVEL
            || (!isEntry() && (function.isSeparate() || function.mayEscape()));
  }

  String name() {
    return name;
  }

  private boolean isEntry() {
    return function.role() == Function.Role.ENTRY;
  }

  boolean hasStatus() {
    return hasStatus;
  }

  Repr parameter(int index) {
    return function.isSeparate() ? Repr.BOXED : repr(function.parameters().get(index).type());
  }

  Repr result(int index) {
    return repr(function.resultTypes().get(index));
  }

  private Repr repr(Type type) {
    return isEntry() ? Repr.BOXED : Repr.of(type, function.tier() != Tier.COLD);
  }

  private int resultCount() {
    return function.resultTypes().size();
  }

  boolean returnsStruct() {
    return resultCount() + (hasStatus ? 1 : 0) > 1;
  }

  /** Functions whose results are held alike share a struct. */
  Declaration.Struct struct() {
    var spelling = new StringBuilder("Answer");
    var members = new ArrayList<Variable>();
    for (int i = 0; i < resultCount(); i++) {
      spelling.append('_').append(result(i).name().toLowerCase(Locale.ROOT));
      members.add(result(i).declare("v" + i));
    }
    if (hasStatus) {
      spelling.append('_').append(STATUS);
      members.add(Repr.BOOLEAN.declare(STATUS));
    }
    return new Declaration.Struct(spelling.toString(), members);
  }

  String returnedType() {
    if (returnsStruct()) {
      return struct().name();
    }
    return resultCount() == 1 ? result(0).type() : hasStatus ? "bool" : "void";
  }

  /** These two take apart a struct that it returned. */
  static Expr resultIn(Expr returned, int index) {
    return returned.dot("v" + index);
  }

  static Expr statusIn(Expr returned) {
    return returned.dot(STATUS);
  }

  Statement returning(List<Expr> results) {
    var parts = new ArrayList<>(results);
    if (hasStatus) {
      parts.add(Expr.TRUE);
    }
    return new Statement.Return(
        returnsStruct()
            ? new Expr.Braces(parts).as(returnedType())
            : parts.isEmpty() ? null : parts.get(0));
  }

  Statement escaping() {
    return new Statement.Return(
        returnsStruct()
            ? new Expr.Braces(List.of(Expr.FALSE.initialising(STATUS))).as(returnedType())
            : Expr.FALSE);
  }

  Declaration.Prototype prototype(String qualifier, IntFunction<String> names) {
    var parameters = new ArrayList<Variable>();
    for (int i = 0; i < function.parameters().size(); i++) {
      parameters.add(parameter(i).declare(names.apply(i)));
    }
    return new Declaration.Prototype(new Variable(qualifier + returnedType(), name), parameters);
  }
}
