package codelang.compiler.lsp;

import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Kind;
import codelang.compiler.resolve.NativeLink;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Symbol;
import codelang.compiler.resolve.Target;
import codelang.compiler.resolve.Variable;
import codelang.compiler.syntax.Lexer;
import codelang.compiler.syntax.Token;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.BundledModules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Gathers the names that may be written in one statement, the likeliest first. */
final class Proposals {
  private final View view;
  private final Program program;
  private final Contracts contracts;
  private final List<Variable> visible;
  private final List<CompletionItem> items = new ArrayList<>();
  private final Set<String> offered = new HashSet<>();

  /** The statement at {@code offset} is one that does not parse. */
  Proposals(View view, int offset) {
    this.view = view;
    this.program = view.snapshot().program();
    this.contracts = view.snapshot().contracts();
    this.visible = view.index().visibleToBrokenStatement(view.source(), offset);
  }

  List<CompletionItem> items() {
    return items;
  }

  /** An item that repeats a name is made, but left out. */
  private CompletionItem add(String name, CompletionItemKind kind, String detail) {
    var item = new CompletionItem(name);
    item.setKind(kind);
    item.setDetail(detail.isEmpty() ? null : detail);
    if (offered.add(name)) {
      item.setSortText(Integer.toString(1_000_000 + items.size()));
      items.add(item);
    }
    return item;
  }

  void keywords(List<String> keywords) {
    keywords.forEach(keyword -> add(keyword, CompletionItemKind.Keyword, ""));
  }

  /** The latest first, since those are the innermost. */
  void variables() {
    visible.stream()
        .filter(variable -> !variable.name().equals("_"))
        .sorted(Comparator.comparingInt(variable -> -variable.declaration().start()))
        .forEach(v -> add(v.name(), CompletionItemKind.Variable, ""));
  }

  /** The fields of the part of a variable that a path, which starts with its name, leads to. */
  void parts(List<String> path) {
    for (Variable variable : visible) {
      if (!path.isEmpty() && variable.name().equals(path.get(0))) {
        Symbol.Particle request = view.index().requestAnsweredIn(variable);
        addFields(view.snapshot().types().fields(variable, path.subList(1, path.size())), Set.of());
        if (path.size() == 1) {
          addFields(request == null ? Map.of() : contracts.answer(request), Set.of());
          view.index()
              .exportsIn(variable)
              .forEach(e -> add(e.name(), CompletionItemKind.Field, ""));
        }
      }
    }
  }

  /** A key that is no name would need quotes, and cannot follow a dot at all. */
  private void addFields(Map<String, String> fields, Set<String> written) {
    fields.forEach(
        (name, type) -> {
          List<Token> tokens = Lexer.tokens(view.source().withText(name));
          if (!written.contains(name) && tokens.size() == 1 && tokens.get(0).isWord(name)) {
            add(name, CompletionItemKind.Field, type);
          }
        });
  }

  /** Every target that can be named here. An alias wins over a variable. */
  private Map<String, Target> targetsByName() {
    var targets = new LinkedHashMap<String, Target>();
    targets.put("this", new Target.This());
    int level = view.index().level(view.source());
    if (level > 0) {
      targets.put("base", new Target.Base(level - 1));
    }
    for (Variable variable : visible) {
      if (view.index().holdsAddress(variable)) {
        targets.put(variable.name(), new Target.Address(variable));
      }
    }
    for (NativeLink link : program.nativeLinks()) {
      targets.put(link.alias(), new Target.Native(link));
    }
    targets.put("core", new Target.Core());
    return targets;
  }

  /** The target of this name, or all of them while the statement has none. */
  private Map<String, Target> targetsNamed(@Nullable String name) {
    Map<String, Target> targets = targetsByName();
    if (name != null) {
      targets.keySet().retainAll(Set.of(name));
    }
    return targets;
  }

  void targets() {
    targetsByName()
        .forEach(
            (name, target) ->
                add(
                    name,
                    CompletionItemKind.Module,
                    contracts.module(target).map(BundledModule::name).orElse("")));
  }

  void particles(@Nullable String targetName) {
    targetsNamed(targetName)
        .forEach(
            (name, target) -> contracts.answeredBy(target).forEach(c -> addClass(c, "to " + name)));
  }

  private void addClass(Contract contract, String detail) {
    add(contract.className(), CompletionItemKind.Class, detail)
        .setDocumentation(Hovers.markdown(Hovers.describe(contract)));
  }

  /** The fields of a literal. If nobody is known to read it, those of its like elsewhere. */
  void fields(@Nullable String targetName, String className, Set<String> written) {
    for (Target target : targetsNamed(targetName).values()) {
      Map<String, String> fields = contracts.fields(Symbol.Particle.sentTo(target, className));
      if (!fields.isEmpty()) {
        addFields(fields, written);
        return;
      }
    }
    if (targetName == null) {
      handlerFields(className, written);
    }
  }

  /** The fields that a handler can expect: those that modules push and literals have. */
  void handlerFields(String className, Set<String> written) {
    var particle = Symbol.Particle.own(className);
    var fields = new LinkedHashMap<>(contracts.fields(particle));
    forEachSymbol(
        symbol -> {
          if (symbol instanceof Symbol.Field field && field.particle().equals(particle)) {
            fields.putIfAbsent(field.name(), "");
          }
        });
    addFields(fields, written);
  }

  void answerFields(@Nullable String targetName, String className, Set<String> written) {
    for (Target target : targetsNamed(targetName).values()) {
      addFields(contracts.answer(Symbol.Particle.sentTo(target, className)), written);
    }
  }

  /** The classes that linked modules push, and that have no handler yet. */
  void pushes() {
    Set<String> handled =
        new HashSet<>(program.handlers().stream().map(Handler::className).toList());
    for (Contract record : contracts.records()) {
      if (!handled.contains(record.className())) {
        addClass(record, "");
      }
    }
  }

  /** The classes that the program mentions or may meet. */
  void classes() {
    contracts.builtElsewhere().forEach(contract -> addClass(contract, ""));
    var names = new TreeSet<String>();
    forEachSymbol(
        symbol -> {
          if (symbol instanceof Symbol.Particle particle && particle.module() == null) {
            names.add(particle.className());
          }
        });
    names.forEach(name -> add(name, CompletionItemKind.Class, ""));
  }

  void labels() {
    for (Kind kind : Kind.values()) {
      add(kind.label(), CompletionItemKind.Struct, "");
    }
    add("Any", CompletionItemKind.Struct, "");
    add("Particle", CompletionItemKind.Struct, "");
    program.types().keySet().forEach(name -> add(name, CompletionItemKind.Struct, "type"));
    classes();
  }

  private void forEachSymbol(Consumer<Symbol> action) {
    view.index().all().forEach(occurrence -> action.accept(occurrence.symbol()));
  }

  /** What a link can name in {@code directory}, which is "" or ends in a slash. */
  void linkable(String directory, Range typed) {
    Path own = view.source().path();
    for (Path entry : new TreeSet<>(ProjectFiles.entries(own.resolveSibling(directory + ".")))) {
      String name = entry.getFileName().toString();
      if (ProjectFiles.mayHoldSource(entry)) {
        add(name, CompletionItemKind.Folder, "");
      } else if (name.matches(".+\\.(code|so|a|c|cc|cpp)") && !entry.normalize().equals(own)) {
        add(name.replaceFirst("\\.code$", ""), CompletionItemKind.File, name);
      }
    }
    if (directory.isEmpty()) {
      for (String name : BundledModules.NAMES) {
        add(name, CompletionItemKind.Module, "bundled")
            .setDocumentation(Hovers.markdown(Hovers.describe(contracts.module(name))));
      }
    }
    // A file's name may have characters at which an editor would end a word.
    items.forEach(item -> item.setTextEdit(Either.forLeft(new TextEdit(typed, item.getLabel()))));
  }
}
