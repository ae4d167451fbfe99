package codelang.compiler.linkage;

import codelang.codegen.emit.C;
import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Kind;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  /** A parameter or a struct's member; {@code key} is the field's own name as a C literal. */
  record Member(String name, String key, Kind kind) {}

  record Struct(String name, List<Member> members) {}

  /** The class and the other fields of a returned literal. */
  private record Answer(String className, Map<String, Kind> fields) {}

  /** Returns the entry file's handlers whose fields are all labelled as scalars. */
  static List<Handler> handlers(Program program) {
    return program.handlers().stream()
        .filter(Handler::isInEntryFile)
        .filter(
            handler ->
                handler.fields().stream()
                    .allMatch(field -> EvidentKinds.labelled(field.annotation()).isPresent()))
        .toList();
  }

  /** A class starts with a capital, so no function can have the name of one of the types. */
  static List<TypedEntry> all(Program program, String prefix) {
    var kinds = new EvidentKinds(program);
    var classes = new CNames();
    var entries = new ArrayList<TypedEntry>();
    for (Handler handler : handlers(program)) {
      String name = classes.suffix(handler.className());
      var parameters = new LinkedHashMap<String, Kind>();
      for (Binding field : handler.fields()) {
        parameters.put(field.field(), EvidentKinds.labelled(field.annotation()).orElseThrow());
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

  boolean takesText() {
    return parameters.stream().anyMatch(parameter -> parameter.kind() == Kind.STRING);
  }

  private static List<Member> members(Map<String, Kind> fields, CNames names) {
    var members = new ArrayList<Member>();
    fields.forEach((key, kind) -> members.add(new Member(names.plain(key), C.quote(key), kind)));
    return members;
  }

  private static Optional<Answer> onlyAnswer(Handler handler, EvidentKinds kinds) {
    List<Optional<Answer>> answers =
        Statements.of(handler).stream()
            .filter(Stmt.Return.class::isInstance)
            .map(statement -> answer(((Stmt.Return) statement).value(), kinds))
            .distinct()
            .toList();
    return answers.size() == 1 ? answers.get(0) : Optional.empty();
  }

  private static Optional<Answer> answer(Expr value, EvidentKinds kinds) {
    if (!(value instanceof Expr.ObjectLiteral literal)) {
      return Optional.empty();
    }
    var fields = new LinkedHashMap<String, Kind>();
    for (Expr.Entry entry : literal.entries()) {
      String key = entry.literalKey();
      Optional<Kind> kind = kinds.of(entry);
      if (key == null
          || key.contains("\0")
          || kind.isEmpty()
          || fields.put(key, kind.get()) != null) {
        return Optional.empty();
      }
    }
    fields.remove(Expr.CLASS_KEY);
    return Optional.ofNullable(literal.literalClass()).map(name -> new Answer(name, fields));
  }
}
