package codelang.compiler.check;

import codelang.compiler.check.Finding.Code;
import codelang.compiler.check.Finding.Detail;
import codelang.compiler.diagnostic.Diagnostic.Severity;
import codelang.compiler.diagnostic.Spelling;
import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.NativeLink;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Target;
import codelang.compiler.resolve.Variable;
import codelang.compiler.source.Span;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.BundledModules;
import codelang.loader.bundled.Field;
import codelang.loader.bundled.Particle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds literal particles that their recipient does not answer, or has fields it does not read. */
final class EmitCheck extends Scanner {
  /**
   * An emit target whose particles are all known.
   *
   * @param name as written after {@code to}
   * @param fields those that it reads, for each class that it answers
   */
  private record Recipient(String name, String description, Map<String, Set<String>> fields) {}

  private final Program program;
  private final BundledModules bundled;
  private final boolean withAnnouncements;
  private final Map<String, Set<String>> handlers = new HashMap<>();
  private final Map<Integer, Map<String, Set<String>>> handlersByLevel = new HashMap<>();
  private final IdentityHashMap<BundledModule, Map<String, Set<String>>> particlesByModule =
      new IdentityHashMap<>();
  private final Map<Variable, String> modulesLinkedInBodies = new HashMap<>();
  private final Comparisons comparisons = new Comparisons();
  private final List<Finding> findings = new ArrayList<>();

  private EmitCheck(Program program, BundledModules bundled, boolean withAnnouncements) {
    this.program = program;
    this.bundled = bundled;
    this.withAnnouncements = withAnnouncements;
    for (Handler handler : program.handlers()) {
      var fields = new LinkedHashSet<String>();
      for (Binding binding : handler.fields()) {
        fields.add(binding.field());
      }
      handlers.put(handler.className(), fields);
      handlersByLevel.putIfAbsent(handler.level(), new HashMap<>());
      handlersAt(handler.level()).put(handler.className(), fields);
    }
  }

  static List<Finding> of(Program program, BundledModules bundled, boolean withAnnouncements) {
    var check = new EmitCheck(program, bundled, withAnnouncements);
    check.scan(program);
    return check.findings;
  }

  @Override
  void statement(Stmt statement, Site site) {
    if (statement instanceof Stmt.Link link
        && link.path() instanceof Expr.StringLiteral path
        && BundledModules.NAMES.contains(path.value())) {
      modulesLinkedInBodies.put(link.address(), path.value());
    } else if (statement instanceof Stmt.Assign assign) {
      modulesLinkedInBodies.remove(assign.variable());
    } else if (statement instanceof Stmt.Emit emit
        && emit.particle() instanceof Expr.ObjectLiteral particle) {
      Recipient recipient = recipient(emit.target());
      String className = particle.literalClass();
      if (recipient != null
          && className != null
          && (withAnnouncements || !isAnnouncement(emit, className))) {
        new Sending(site, recipient, className).check(particle);
      }
    }
  }

  /**
   * Whether the emit tells the program of something that it need not care about: it takes no
   * answer, and nothing here handles its class or one spelt like it.
   */
  private boolean isAnnouncement(Stmt.Emit emit, String className) {
    boolean toProgram =
        emit.target() instanceof Target.This || emit.target() instanceof Target.Base;
    if (!toProgram || !(emit.get() instanceof Stmt.Drop) || handlers.containsKey(className)) {
      return false;
    }
    if (!comparisons.afford(handlers.size())) {
      return false;
    }
    var known = new LinkedHashSet<>(handlers.keySet());
    known.addAll(CoreParticles.FIELDS.keySet());
    for (NativeLink link : program.nativeLinks()) {
      link.contract(bundled)
          .ifPresent(contract -> known.addAll(module(link.alias(), contract).fields().keySet()));
    }
    return !known.contains(className) && Spelling.nearest(className, known) == null;
  }

  private @Nullable Recipient recipient(Target target) {
    if (target instanceof Target.This) {
      return new Recipient("this", "this program", handlers);
    } else if (target instanceof Target.Base base) {
      return new Recipient("base", "the level above", handlersAt(base.level()));
    } else if (target instanceof Target.Core) {
      return new Recipient("core", "core", CoreParticles.FIELDS);
    } else if (target instanceof Target.Native module) {
      String alias = module.link().alias();
      return module.link().contract(bundled).map(contract -> module(alias, contract)).orElse(null);
    } else if (target instanceof Target.Address address) {
      String module = modulesLinkedInBodies.get(address.variable());
      return module == null ? null : module(address.variable().name(), bundled.get(module));
    }
    return null;
  }

  private Map<String, Set<String>> handlersAt(int level) {
    return handlersByLevel.getOrDefault(level, Map.of());
  }

  private Recipient module(String alias, BundledModule module) {
    Map<String, Set<String>> particles = particlesByModule.get(module);
    if (particles == null) {
      particles = new HashMap<>();
      for (Particle particle : module.particles()) {
        var fields = new LinkedHashSet<String>();
        for (Field field : particle.fields()) {
          fields.add(field.name());
        }
        particles.put(particle.className(), fields);
      }
      particlesByModule.put(module, particles);
    }
    return new Recipient(alias, module.name(), particles);
  }

  private @Nullable String nearest(String name, Collection<String> known) {
    return comparisons.afford(known.size()) ? Spelling.nearest(name, known) : null;
  }

  /** One emit of a literal class to a known recipient. */
  private final class Sending {
    private final Site site;
    private final Recipient recipient;
    private final String className;

    Sending(Site site, Recipient recipient, String className) {
      this.site = site;
      this.recipient = recipient;
      this.className = className;
    }

    void check(Expr.ObjectLiteral particle) {
      Set<String> fields = recipient.fields().get(className);
      if (fields == null) {
        String message = recipient.description() + " has no handler for '" + className + "'";
        findings.add(
            finding(Code.UNKNOWN_HANDLER, particle.span(), message)
                .with(Detail.SUGGESTION, nearest(className, recipient.fields().keySet())));
        return;
      }
      for (Expr.Entry entry : particle.entries()) {
        String key = entry.literalKey();
        if (key != null && !key.equals(Expr.CLASS_KEY) && !fields.contains(key)) {
          String message = "'" + className + "' does not read the field '" + key + "'";
          findings.add(
              finding(Code.UNKNOWN_FIELD, entry.key().span(), message)
                  .with(Detail.FIELD, key)
                  .with(Detail.EXPECTED, String.join(", ", fields))
                  .with(Detail.SUGGESTION, nearest(key, fields)));
        }
      }
    }

    private Finding finding(Code code, Span caret, String message) {
      Severity severity = recipient.name().equals("this") ? Severity.ERROR : Severity.WARNING;
      return site.finding(code, severity, caret, message)
          .with(Detail.PARTICLE, className)
          .with(Detail.TARGET, recipient.name());
    }
  }
}
