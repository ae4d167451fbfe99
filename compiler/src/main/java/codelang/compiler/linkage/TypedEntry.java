package codelang.compiler.linkage;

import static codelang.compiler.check.AnswerUses.EXCEPTION;

import codelang.codegen.emit.C;
import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Kind;
import codelang.compiler.resolve.Label;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The C function through which one handler is called directly.
 *
 * @param number the n of the {@code code_rt_entry_<n>} that it calls
 * @param struct what its answer comes back in, or null for a {@code CodeValue}
 */
record TypedEntry(
    int number,
    String function,
    String pointerType,
    List<Member> parameters,
    @Nullable Struct struct) {

  /** How a field crosses: as a C scalar, or as a {@code CodeValue}. */
  enum Form {
    NUMBER,
    BOOLEAN,
    STRING,
    VALUE;

    static Form of(Optional<Kind> scalar) {
      return scalar.map(kind -> valueOf(kind.name())).orElse(VALUE);
    }
  }

  /** A parameter or a struct's member; {@code key} is the field's own name as a C literal. */
  record Member(String name, String key, Form kind) {}

  record Struct(String name, List<Member> members) {}

  /** The class and the other fields of a returned literal. */
  private record Answer(String className, Map<String, Form> fields) {}

  /** A class starts with a capital, so no function can have the name of one of the types. */
  static List<TypedEntry> all(Program program, String prefix) {
    var kinds = new EvidentKinds(program);
    var classes = new CNames();
    var entries = new ArrayList<TypedEntry>();
    for (Handler handler : program.handlers()) {
      String name = classes.suffix(handler.className());
      var parameters = new LinkedHashMap<String, Form>();
      for (Binding field : handler.fields()) {
        parameters.put(field.field(), Form.of(EvidentKinds.labelled(field.annotation())));
      }
      entries.add(
          new TypedEntry(
              entries.size(),
              prefix + "_" + name,
              prefix + "_fn_" + name,
              members(parameters, new CNames("answer", "error")),
              onlyAnswer(handler, kinds)
                  .map(answer -> members(answer.fields(), new CNames()))
                  .map(members -> new Struct(prefix + "_answer_" + name, members))
                  .orElse(null)));
    }
    return entries;
  }

  String answerType() {
    return struct == null ? "CodeValue" : struct.name();
  }

  boolean takesValue() {
    return takes(Form.VALUE);
  }

  boolean mayRefuseArguments() {
    return takes(Form.STRING) || takes(Form.VALUE);
  }

  private boolean takes(Form form) {
    return parameters.stream().anyMatch(parameter -> parameter.kind() == form);
  }

  private static List<Member> members(Map<String, Form> fields, CNames names) {
    var members = new ArrayList<Member>();
    fields.forEach((key, kind) -> members.add(new Member(names.plain(key), C.quote(key), kind)));
    return members;
  }

  private static Optional<Answer> onlyAnswer(Handler handler, EvidentKinds kinds) {
    List<Stmt> statements = Stmt.flatten(handler.body());
    Set<Stmt> passingOn = Collections.newSetFromMap(new IdentityHashMap<>());
    statements.forEach(statement -> returnOfTestedException(statement).ifPresent(passingOn::add));
    List<Optional<Answer>> answers =
        statements.stream()
            .filter(statement -> statement instanceof Stmt.Return && !passingOn.contains(statement))
            .map(statement -> ((Stmt.Return) statement).value())
            .filter(value -> !isExceptionLiteral(value))
            .map(value -> answer(value, kinds))
            .distinct()
            .toList();
    return answers.size() == 1 ? answers.get(0) : Optional.empty();
  }

  /** An Exception reaches C as a status and a message, so it is no second kind of answer. */
  private static boolean isExceptionLiteral(Expr value) {
    return value instanceof Expr.ObjectLiteral literal && EXCEPTION.equals(literal.literalClass());
  }

  /** Finds the {@code return} of {@code if r ∈ Exception, return r}. */
  private static Optional<Stmt> returnOfTestedException(Stmt statement) {
    if (statement instanceof Stmt.If test
        && test.condition() instanceof Expr.Member member
        && member.label() instanceof Label.OfClass label
        && label.className().equals(EXCEPTION)
        && member.value() instanceof Expr.Read tested
        && !test.body().isEmpty()
        && test.body().get(0) instanceof Stmt.Return answer
        && answer.value() instanceof Expr.Read returned
        && returned.variable().equals(tested.variable())) {
      return Optional.of(answer);
    }
    return Optional.empty();
  }

  private static Optional<Answer> answer(Expr value, EvidentKinds kinds) {
    if (!(value instanceof Expr.ObjectLiteral literal)) {
      return Optional.empty();
    }
    var fields = new LinkedHashMap<String, Form>();
    for (Expr.Entry entry : literal.entries()) {
      String key = entry.literalKey();
      Optional<Kind> kind = kinds.of(entry);
      if (key == null
          || key.contains("\0")
          || kind.isEmpty()
          || fields.put(key, Form.of(kind)) != null) {
        return Optional.empty();
      }
    }
    fields.remove(Expr.CLASS_KEY);
    return Optional.ofNullable(literal.literalClass()).map(name -> new Answer(name, fields));
  }
}
