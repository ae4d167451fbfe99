package codelang.compiler.lsp;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.Fix;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Index;
import codelang.compiler.resolve.Occurrence;
import codelang.compiler.resolve.Symbol;
import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.Characters;
import codelang.compiler.syntax.Edition;
import codelang.compiler.syntax.Lexer;
import codelang.compiler.syntax.SyntaxFile;
import codelang.compiler.syntax.Token;
import codelang.compiler.syntax.TokenKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Renames a variable, an alias, a class or a type in every program that has it, or refuses with the
 * reason. The edits are tried first, and must leave every name standing for what it did.
 */
final class Renaming {
  private final Workspace workspace;
  private final Occurrence renamed;
  private final Predicate<Symbol> isOfItsSort;
  private final String oldName;
  private final String newName;
  private final Map<Span, Fix> edits = new LinkedHashMap<>();

  private Renaming(Workspace workspace, Occurrence renamed, String newName) {
    this.workspace = workspace;
    this.renamed = renamed;
    this.isOfItsSort = Navigation.ofSameSort(renamed.symbol());
    this.oldName = renamed.span().text();
    this.newName = newName;
  }

  /** What a rename at {@code offset} would rename. */
  static Occurrence target(View view, int offset) throws RefusedException {
    List<Occurrence> here = view.at(offset);
    if (here.isEmpty() || here.get(0).symbol() instanceof Symbol.File) {
      throw refusal("there is no variable, alias, class or type here");
    }
    Occurrence first = here.get(0);
    Symbol symbol = first.symbol();
    if (symbol instanceof Symbol.Particle particle) {
      if (particle.module() != null) {
        throw refusal("'" + particle.className() + "' is a class of the module that it is sent to");
      }
    } else if (!Navigation.isVariable(symbol) && !(symbol instanceof Symbol.Type)) {
      throw refusal("a field's name is data, so not all its uses can be found");
    }
    return first;
  }

  /** The edits, each file's in text order. */
  static Map<SourceFile, List<Fix>> rename(Workspace workspace, View view, int offset, String name)
      throws RefusedException {
    return new Renaming(workspace, target(view, offset), name).edits(view.source());
  }

  private Map<SourceFile, List<Fix>> edits(SourceFile anyFile) throws RefusedException {
    checkSpelling(anyFile);
    Navigation.Uses uses = Navigation.uses(workspace, renamed.span(), isOfItsSort);
    uses.occurrences().keySet().forEach(span -> edits.put(span, new Fix(span, newName)));
    for (Snapshot program : uses.programs()) {
      for (SyntaxFile file : program.resolution().files()) {
        if (file.source().text().contains(oldName)) {
          adaptTo(new View(program, file));
        }
      }
      if (renamed.symbol() instanceof Symbol.Particle) {
        checkClassIsOwn(program, oldName);
        checkClassIsOwn(program, newName);
      }
    }
    var byFile = new LinkedHashMap<SourceFile, List<Fix>>();
    edits.values().stream()
        .sorted(Comparator.comparingInt(edit -> edit.span().start()))
        .forEach(
            edit -> byFile.computeIfAbsent(edit.span().file(), f -> new ArrayList<>()).add(edit));
    var drafts = new HashMap<Path, SourceFile>();
    byFile.forEach((file, its) -> drafts.put(file.path(), edited(file, its)));
    for (Snapshot program : uses.programs()) {
      checkMeaningIsKept(program, workspace.draft(program.program().files().get(0).path(), drafts));
    }
    return byFile;
  }

  private void checkSpelling(SourceFile anyFile) throws RefusedException {
    List<Token> tokens = Lexer.tokens(anyFile.withText(newName));
    if (tokens.size() != 1 || !tokens.get(0).isWord(newName)) {
      throw refusal("'" + newName + "' is not a name");
    }
    if (!Navigation.isVariable(renamed.symbol()) && !Characters.startsClassName(newName)) {
      throw refusal("the name of a class or a type starts with a letter from A to Z");
    }
  }

  private static void checkClassIsOwn(Snapshot program, String name) throws RefusedException {
    if (program.contracts().isKnownOutside(name)) {
      throw refusal("the runtime or a linked module knows '" + name + "' by that name");
    }
  }

  /** Deals with the places in a file that have the name, but are not just occurrences of it. */
  private void adaptTo(View view) throws RefusedException {
    if (!view.syntax().errors().isEmpty()) {
      throw refusal("mend the error at " + view.syntax().errors().get(0).span() + " first");
    }
    if (renamed.symbol() instanceof Symbol.Particle) {
      renameInStrings(view.source());
    } else if (Navigation.isVariable(renamed.symbol())) {
      keepFieldNames(view);
    }
  }

  /**
   * A string next to {@code _class} is the class. Any other with its spelling may or may not be.
   */
  private void renameInStrings(SourceFile file) throws RefusedException {
    List<Token> tokens = Lexer.tokens(file);
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.kind() == TokenKind.STRING && token.text().equals('"' + oldName + '"')) {
        var name = new Span(file, token.span().start() + 1, token.span().end() - 1);
        if (!edits.containsKey(name) && (i < 2 || !tokens.get(i - 2).isWord(Expr.CLASS_KEY))) {
          throw refusal("the string at " + token.span() + " may name this class too");
        }
        edits.put(name, new Fix(name, newName));
      }
    }
  }

  /** In a field list, {@code old} becomes {@code old as new}. */
  private void keepFieldNames(View view) throws RefusedException {
    for (Occurrence occurrence : view.index().in(view.source())) {
      Span span = occurrence.span();
      Symbol symbol = occurrence.symbol();
      Binding binding = view.index().bindingOfField(span);
      if (symbol instanceof Symbol.Var alias && !occurrence.isDefinition()) {
        checkExportsAreReadByName(view, span, alias);
      } else if (binding != null && !newName.equals(oldName) && edits.remove(span) != null) {
        if (view.syntax().edition() == Edition.ONE) {
          throw refusal("'" + oldName + "' is the name of a field too, at " + span);
        }
        Span end = binding.span().after();
        edits.put(end, new Fix(end, " as " + newName));
      }
    }
  }

  private void checkExportsAreReadByName(View view, Span use, Symbol.Var alias)
      throws RefusedException {
    boolean holdsIt =
        view.index().exportsIn(alias.variable()).stream()
            .anyMatch(export -> edits.containsKey(export.declaration()));
    if (holdsIt
        && !(view.source().text().startsWith(".", use.end())
            && !view.at(use.end() + 1).isEmpty())) {
      throw refusal("it is exported, and the exports are used as one value at " + use);
    }
  }

  private static SourceFile edited(SourceFile file, List<Fix> edits) {
    var text = new StringBuilder();
    int copied = 0;
    for (Fix edit : edits) {
      text.append(file.text(), copied, edit.span().start()).append(edit.replacement());
      copied = edit.span().end();
    }
    return file.withText(text.append(file.text(), copied, file.text().length()).toString());
  }

  private void checkMeaningIsKept(Snapshot before, Snapshot after) throws RefusedException {
    List<Diagnostic> errors = after.resolution().errors();
    if (errors.size() > before.resolution().errors().size()) {
      throw refusal("that would be an error: " + errors.get(0).message());
    }
    if (!pattern(before).equals(pattern(after))) {
      throw refusal("'" + newName + "' already stands for something else there");
    }
  }

  /** Which occurrences stand for the same thing, whatever they are called. */
  private List<Object> pattern(Snapshot program) {
    var pattern = new ArrayList<Object>();
    var numbers = new HashMap<Symbol, Integer>();
    Index index = program.index();
    for (SyntaxFile file : program.resolution().files()) {
      pattern.add(file.edition());
      for (Occurrence occurrence : index.in(file.source())) {
        if (isOfItsSort.test(occurrence.symbol())) {
          numbers.putIfAbsent(occurrence.symbol(), numbers.size());
          pattern.add(numbers.get(occurrence.symbol()));
        }
      }
    }
    return pattern;
  }

  private static RefusedException refusal(String reason) {
    return new RefusedException(Diagnostic.error(null, "cannot rename: " + reason));
  }
}
