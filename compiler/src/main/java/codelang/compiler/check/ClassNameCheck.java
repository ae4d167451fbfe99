package codelang.compiler.check;

import codelang.compiler.check.Finding.Code;
import codelang.compiler.check.Finding.Detail;
import codelang.compiler.diagnostic.Diagnostic.Severity;
import codelang.compiler.diagnostic.Spelling;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Kind;
import codelang.compiler.resolve.Label;
import codelang.compiler.resolve.NativeLink;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.syntax.Characters;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.BundledModules;
import codelang.loader.bundled.Particle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds a label that names no known class but seems meant otherwise, so that nothing is in it. */
final class ClassNameCheck extends Scanner {
  private record Use(Label.OfClass label, Site site) {}

  /** What other languages call the kinds. */
  private static final Map<String, List<String>> FOREIGN_KINDS =
      Map.of(
          "Number", List.of("int", "integer", "float", "double", "num", "number"),
          "String", List.of("str", "string"),
          "Boolean", List.of("bool", "boolean"),
          "Array", List.of("list", "array"),
          "Object", List.of("dict", "map", "object"));

  private final BundledModules bundled;
  private final Visibility visibility;
  private final Set<String> known = new TreeSet<>(List.of(AnswerUses.EXCEPTION));

  /** A label of one of these names is a class only in edition 1. */
  private final Set<String> types = new HashSet<>(List.of("Any", "Particle"));

  private final List<Use> uses = new ArrayList<>();
  private final Comparisons comparisons = new Comparisons();

  /** Whether a module that is not bundled can bring in classes that nothing here mentions. */
  private boolean hasUnseenClasses;

  private ClassNameCheck(BundledModules bundled, Visibility visibility) {
    this.bundled = bundled;
    this.visibility = visibility;
  }

  static List<Finding> of(Program program, BundledModules bundled, Visibility visibility) {
    var check = new ClassNameCheck(bundled, visibility);
    check.learnDefinitions(program);
    check.scan(program);
    return check.findings();
  }

  private void learnDefinitions(Program program) {
    for (Kind kind : Kind.values()) {
      known.add(kind.label());
    }
    for (String className : CoreParticles.FIELDS.keySet()) {
      known.add(CoreParticles.answerClass(className));
    }
    for (Handler handler : program.handlers()) {
      known.add(handler.className());
    }
    for (NativeLink link : program.nativeLinks()) {
      link.contract(bundled).ifPresentOrElse(this::learn, () -> hasUnseenClasses = true);
    }
    types.addAll(program.types().keySet());
    for (Label definition : program.types().values()) {
      addUses(definition, null);
    }
  }

  private void learnModule(@Nullable String name) {
    if (name == null || !BundledModules.NAMES.contains(name)) {
      hasUnseenClasses = true;
    } else {
      learn(bundled.get(name));
    }
  }

  private void learn(BundledModule module) {
    for (Particle particle : module.particles()) {
      if (particle.answer().isPresent()) {
        known.add(particle.answer().get().className());
      }
    }
    for (BundledModule.RecordType record : module.records()) {
      known.add(record.shape().className());
    }
  }

  @Override
  void statement(Stmt statement, Site site) {
    if (statement instanceof Stmt.Link link) {
      learnModule(link.path() instanceof Expr.StringLiteral path ? path.value() : null);
    }
  }

  @Override
  void expression(Expr expression, Site site) {
    String className = expression instanceof Expr.ObjectLiteral o ? o.literalClass() : null;
    if (className != null) {
      known.add(className);
    }
  }

  @Override
  void label(Label label, Site site) {
    addUses(label, site);
  }

  private void addUses(Label label, @Nullable Site site) {
    if (label instanceof Label.OfClass ofClass) {
      uses.add(new Use(ofClass, site == null ? new Site(ofClass.span(), null) : site));
    } else if (label instanceof Label.ArrayOf array) {
      addUses(array.element(), site);
    } else if (label instanceof Label.ObjectOf object) {
      addUses(object.value(), site);
    } else if (label instanceof Label.Union union) {
      for (Label alternative : union.alternatives()) {
        addUses(alternative, site);
      }
    } else if (label instanceof Label.Shape shape) {
      for (Label.Field field : shape.fields()) {
        addUses(field.label(), site);
      }
    }
  }

  private List<Finding> findings() {
    var findings = new ArrayList<Finding>();
    var unknown = new ArrayList<>(uses);
    unknown.removeIf(use -> known.contains(use.label().className()));
    known.addAll(types);
    var guesses = new HashMap<String, Optional<String>>();
    for (Use use : unknown) {
      String name = use.label().className();
      if (types.contains(name)) {
        findings.add(finding(use, "in edition 1, which this file is in, '%s' is only a class"));
      } else if (visibility.has(name, use.site())) {
        findings.add(finding(use, "'∈' tests for the class '%s'; it does not search the variable"));
      } else {
        guesses
            .computeIfAbsent(name, key -> Optional.ofNullable(meant(key)))
            .map(meant -> finding(use, "'%s' is not a known class").with(Detail.SUGGESTION, meant))
            .ifPresent(findings::add);
      }
    }
    return findings;
  }

  private static Finding finding(Use use, String message) {
    String name = use.label().className();
    return use.site()
        .finding(
            Code.UNKNOWN_CLASS, Severity.WARNING, use.label().span(), message.replace("%s", name))
        .with(Detail.ACTUAL, name);
  }

  /**
   * The known name that was probably meant. An unseen module may have a {@code Pong} beside the
   * program's {@code Ping}, so then only a long name that is one edit away counts as a slip.
   */
  private @Nullable String meant(String name) {
    for (Map.Entry<String, List<String>> kind : FOREIGN_KINDS.entrySet()) {
      boolean mayBeAClass = hasUnseenClasses && Characters.startsClassName(name);
      if (!mayBeAClass && kind.getValue().contains(name.toLowerCase(Locale.ROOT))) {
        return kind.getKey();
      }
    }
    int longestTrusted = hasUnseenClasses ? 5 : 0;
    int mostEdits = hasUnseenClasses || name.length() < 6 ? 1 : 2;
    if (name.length() <= longestTrusted || !comparisons.afford(known.size())) {
      return null;
    }
    for (int edits = 1; edits <= mostEdits; edits++) {
      for (String candidate : known) {
        if (Spelling.isSlipFor(name, candidate, edits)) {
          return candidate;
        }
      }
    }
    return null;
  }
}
