package codelang.compiler.resolve;

import codelang.compiler.resolve.Occurrence.Role;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.Edition;
import codelang.compiler.syntax.ExprNode;
import codelang.compiler.syntax.LabelNode;
import codelang.compiler.syntax.StmtNode;
import codelang.compiler.syntax.StmtNode.TypeDefinition;
import codelang.compiler.syntax.SyntaxFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The program's named types, and the meaning that they give to labels. */
final class Types {
  private static final String ANY = "Any";
  private static final String PARTICLE = "Particle";

  private final Refusals refusals;
  private final Indexer indexer;
  private final Set<String> names = new HashSet<>();
  private final Map<String, Label> labels = new LinkedHashMap<>();
  private final Map<String, Span> places = new HashMap<>();

  /** Learns the names of all types, which may be used above their definitions. */
  Types(List<SyntaxFile> files, Refusals refusals, Indexer indexer) {
    this.refusals = refusals;
    this.indexer = indexer;
    for (SyntaxFile file : files) {
      for (StmtNode statement : file.statements()) {
        if (statement instanceof TypeDefinition definition) {
          names.add(definition.name().text());
        }
      }
    }
  }

  void define(TypeDefinition definition) {
    String name = definition.name().text();
    if (Kind.labelled(name) != null || name.equals(ANY) || name.equals(PARTICLE)) {
      refusals.add(definition.span(), "'" + name + "' is a built-in label", "choose another name");
      return;
    }
    indexer.name(definition.name().span(), new Symbol.Type(name), Role.DEFINITION);
    Span earlier = places.putIfAbsent(name, definition.span());
    if (earlier == null) {
      labels.put(name, resolve(definition.label(), Edition.TWO));
    } else {
      refusals.addDuplicate(definition.span(), "the type '" + name + "' is defined twice", earlier);
    }
  }

  /** Returns all the definitions, and refuses any that a test could never get to the end of. */
  Map<String, Label> finish() {
    for (String name : names) {
      labels.putIfAbsent(name, new Label.Any()); // Its definition was refused, or never reached.
    }
    var isFinished = new HashMap<String, Boolean>();
    for (String name : labels.keySet()) {
      refuseCycles(new Label.Named(name), isFinished);
    }
    return Collections.unmodifiableMap(labels);
  }

  private void refuseCycles(Label label, Map<String, Boolean> isFinished) {
    if (label instanceof Label.Union union) {
      for (Label alternative : union.alternatives()) {
        refuseCycles(alternative, isFinished);
      }
    } else if (label instanceof Label.Named named) {
      Label definition = labels.get(named.name());
      Span place = places.get(named.name());
      Boolean finished = isFinished.putIfAbsent(named.name(), false);
      if (finished == null && definition != null) {
        refuseCycles(definition, isFinished);
        isFinished.put(named.name(), true);
      } else if (Boolean.FALSE.equals(finished) && place != null) {
        labels.put(named.name(), new Label.Any());
        refusals.add(
            place,
            "the type '" + named.name() + "' is defined as itself",
            "a type may refer to itself only inside 'of' or an object label");
      }
    }
  }

  Label resolve(LabelNode node, Edition edition) {
    if (node instanceof LabelNode.Named named) {
      return named(named, edition);
    } else if (node instanceof LabelNode.Exactly exactly) {
      return exactly.value() instanceof ExprNode.NullLiteral
          ? new Label.OfKind(Kind.NULL)
          : new Label.Exactly(ExprResolver.constant(exactly.value()));
    } else if (node instanceof LabelNode.ArrayOf array) {
      return new Label.ArrayOf(resolve(array.element(), edition));
    } else if (node instanceof LabelNode.ObjectOf object) {
      return new Label.ObjectOf(resolve(object.value(), edition));
    } else if (node instanceof LabelNode.Union union) {
      var alternatives = new ArrayList<Label>();
      for (LabelNode alternative : union.alternatives()) {
        alternatives.add(resolve(alternative, edition));
      }
      return new Label.Union(List.copyOf(alternatives));
    }
    var shape = (LabelNode.Shape) node;
    var fields = new ArrayList<Label.Field>();
    for (LabelNode.Field field : shape.fields()) {
      fields.add(new Label.Field(field.key(), resolve(field.label(), edition)));
    }
    return new Label.Shape(List.copyOf(fields), shape.open());
  }

  /** Edition 1 knows only kinds and classes. */
  private Label named(LabelNode.Named node, Edition edition) {
    String name = node.name();
    Kind kind = Kind.labelled(name);
    if (kind != null) {
      return new Label.OfKind(kind);
    }
    if (edition == Edition.TWO) {
      if (name.equals(ANY)) {
        return new Label.Any();
      } else if (name.equals(PARTICLE)) {
        var classField = new Label.Field(Expr.CLASS_KEY, new Label.OfKind(Kind.STRING));
        return new Label.Shape(List.of(classField), true);
      } else if (names.contains(name)) {
        indexer.name(node.span(), new Symbol.Type(name), Role.READ);
        return new Label.Named(name);
      }
    }
    indexer.name(node.span(), Symbol.Particle.own(name), Role.READ);
    return new Label.OfClass(name, node.span());
  }
}
