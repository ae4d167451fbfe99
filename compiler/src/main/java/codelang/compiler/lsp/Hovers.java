package codelang.compiler.lsp;

import codelang.compiler.resolve.Occurrence;
import codelang.compiler.resolve.Symbol;
import codelang.compiler.resolve.Target;
import codelang.compiler.resolve.Variable;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.StmtNode;
import codelang.compiler.syntax.SyntaxFile;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.Particle;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.jspecify.annotations.Nullable;

/** Says what the name under the cursor is: its checked type, its comment, or its contract. */
final class Hovers {
  private static final String UNKNOWN = "Any";

  private final Snapshot snapshot;
  private final Contracts contracts;

  private Hovers(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.contracts = snapshot.contracts();
  }

  static @Nullable Hover at(View view, int offset, Documents documents) {
    var hovers = new Hovers(view.snapshot());
    for (Occurrence occurrence : view.at(offset)) {
      String text = hovers.describe(occurrence.symbol());
      if (!text.isEmpty()) {
        return new Hover(markdown(text), documents.range(occurrence.span()));
      }
    }
    return null;
  }

  static MarkupContent markdown(String text) {
    return new MarkupContent(MarkupKind.MARKDOWN, text);
  }

  static String describe(Contract contract) {
    return card(contract.signature(), contract.doc());
  }

  private static String card(String code, String prose) {
    return "```code\n" + code + "\n```" + (prose.isEmpty() ? "" : "\n\n" + prose);
  }

  private String describe(Symbol symbol) {
    if (symbol instanceof Symbol.Var named) {
      return variable(named.variable());
    } else if (symbol instanceof Symbol.Particle particle) {
      return particle(particle);
    } else if (symbol instanceof Symbol.Field field) {
      String type = contracts.fields(field.particle()).get(field.name());
      return type == null
          ? ""
          : card(labelled(field.name(), type), "")
              + "\n\nA field of:\n"
              + particle(field.particle());
    } else if (symbol instanceof Symbol.AnswerField field) {
      return answerField(field);
    } else if (symbol instanceof Symbol.Member member) {
      return card(labelled(member.read().name(), snapshot.types().of(member.read())), "");
    } else if (symbol instanceof Symbol.Type type) {
      return definition(type.name());
    } else if (symbol instanceof Symbol.Alias alias) {
      return module(alias.link().span().text(), new Target.Native(alias.link()));
    }
    return card(((Symbol.File) symbol).file().displayPath(), "");
  }

  private String particle(Symbol.Particle particle) {
    return contracts.of(particle).stream()
        .map(Hovers::describe)
        .distinct()
        .collect(Collectors.joining("\n\n"));
  }

  private String answerField(Symbol.AnswerField field) {
    String type = contracts.answer(field.request()).get(field.name());
    return type == null
        ? ""
        : card(labelled(field.name(), type), "")
            + "\n\nA field of the answer to:\n"
            + particle(field.request());
  }

  private String variable(Variable variable) {
    Span declaration = variable.declaration();
    if (snapshot.index().holdsAddress(variable)) {
      return module(declaration.lineText().strip(), new Target.Address(variable));
    }
    String type = snapshot.types().of(variable);
    // The check takes nothing from modules or other files, but an editor can say more.
    for (Occurrence twin : snapshot.index().at(declaration.file(), declaration.start())) {
      boolean saysMore =
          twin.symbol() instanceof Symbol.Alias || twin.symbol() instanceof Symbol.AnswerField;
      String description = saysMore && type.equals(UNKNOWN) ? describe(twin.symbol()) : "";
      if (!description.isEmpty()) {
        return description;
      }
    }
    Symbol.Particle request = snapshot.index().requestAnsweredIn(variable);
    String answered = request == null ? "" : particle(request);
    boolean startsLine =
        declaration
            .lineText()
            .strip()
            .replaceFirst("^(export )?let ", "")
            .startsWith(variable.name());
    String prose =
        !answered.isEmpty()
            ? "The answer to:\n" + answered
            : startsLine ? Comments.above(declaration) : "";
    return card(labelled(variable.name(), type), prose);
  }

  private String module(String link, Target target) {
    Optional<BundledModule> module = contracts.module(target);
    return card(link, module.map(Hovers::describe).orElse(""));
  }

  static String describe(BundledModule module) {
    List<String> classes = module.particles().stream().map(Particle::className).toList();
    return module.doc() + "\n\nIt answers `" + String.join("`, `", classes) + "`.";
  }

  private String definition(String typeName) {
    for (SyntaxFile file : snapshot.resolution().files()) {
      for (StmtNode statement : file.statements()) {
        if (statement instanceof StmtNode.TypeDefinition type
            && type.name().text().equals(typeName)) {
          return card(type.span().text(), Comments.above(type.span()));
        }
      }
    }
    return "";
  }

  private static String labelled(String name, String type) {
    return name + " ∈ " + type;
  }
}
