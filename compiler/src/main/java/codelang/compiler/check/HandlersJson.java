package codelang.compiler.check;

import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.NativeLink;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Resolution;
import codelang.compiler.source.SourceFile;
import codelang.compiler.syntax.StmtNode;
import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code code handlers}. Scripts rely on its keys and their order. */
public final class HandlersJson {
  private static final String CONTRACTS = "handler_contracts";
  private static final List<String> CAPABILITIES =
      List.of("effects", "configuration", "timeouts", CONTRACTS);

  private HandlersJson() {}

  /** {@code lockEntries} describes those native links that the project's lock knows. */
  public static String render(Resolution resolution, Map<NativeLink, JsonObject> lockEntries) {
    Program program = resolution.program();
    var emits = new TreeSet<String>();
    resolution.files().forEach(file -> addTargets(file.statements(), emits));
    Map<SourceFile, List<Handler>> byFile =
        program.handlers().stream().collect(Collectors.groupingBy(h -> h.span().file()));
    var modules = new JsonArray();
    for (SourceFile file : program.files()) {
      modules.add(sourceModule(file, byFile.getOrDefault(file, List.of())));
    }
    for (NativeLink link : program.nativeLinks()) {
      modules.add(nativeModule(link, lockEntries.getOrDefault(link, new JsonObject())));
    }
    var elements = new Gson().getAdapter(JsonElement.class);
    return JsonReport.render(
        json -> {
          elements.write(json.name("handlers"), contracts(program.handlers()));
          elements.write(json.name("modules"), modules);
          elements.write(json.name("emits"), new Gson().toJsonTree(emits));
        });
  }

  /** From the syntax, since a target need not be defined. */
  private static void addTargets(List<StmtNode> statements, Set<String> targets) {
    for (StmtNode statement : statements) {
      if (statement instanceof StmtNode.Emit emit
          && !Set.of("this", "base", "core").contains(emit.target().text())) {
        targets.add(emit.target().text());
      }
      addTargets(statement.body(), targets);
    }
  }

  private static JsonObject sourceModule(SourceFile file, List<Handler> handlers) {
    var names = new JsonArray();
    handlers.forEach(handler -> names.add(handler.className()));
    var capabilities = new JsonObject();
    capabilities.add(CONTRACTS, contracts(handlers));
    return module(file.displayPath(), "source", names, capabilities);
  }

  private static JsonObject nativeModule(NativeLink link, JsonObject entry) {
    return module(
        link.alias(),
        "native",
        entry.get("handlers") instanceof JsonArray names ? names : new JsonArray(),
        entry.get("capabilities") instanceof JsonObject known ? known : new JsonObject());
  }

  private static JsonObject module(String name, String kind, JsonArray handlers, JsonObject known) {
    var capabilities = new JsonObject();
    CAPABILITIES.forEach(key -> capabilities.add(key, known.get(key)));
    var module = new JsonObject();
    module.addProperty("name", name);
    module.addProperty("kind", kind);
    module.add("handlers", handlers);
    module.add("capabilities", capabilities);
    return module;
  }

  private static JsonArray contracts(List<Handler> handlers) {
    var contracts = new JsonArray();
    for (Handler handler : handlers) {
      var fields = new JsonArray();
      handler.fields().forEach(binding -> fields.add(field(binding)));
      var contract = new JsonObject();
      contract.addProperty("name", handler.className());
      contract.add("fields", fields);
      contract.addProperty("result_class", resultClass(handler));
      contracts.add(contract);
    }
    return contracts;
  }

  private static JsonObject field(Binding binding) {
    var field = new JsonObject();
    field.addProperty("wire_name", binding.field());
    field.addProperty("binding_name", binding.variable().name());
    field.addProperty(
        "type", binding.annotation() == null ? null : binding.annotation().span().text());
    return field;
  }

  /** The class that every {@code return} spells out, if they agree on one. */
  private static @Nullable String resultClass(Handler handler) {
    Set<@Nullable String> classes = new HashSet<>();
    for (Expr value : handler.returnedValues()) {
      classes.add(value instanceof Expr.ObjectLiteral object ? object.literalClass() : null);
    }
    return classes.size() == 1 ? classes.iterator().next() : null;
  }
}
