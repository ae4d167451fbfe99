package codelang.compiler.lsp;

import codelang.compiler.check.AnswerUses;
import codelang.compiler.check.CoreParticles;
import codelang.compiler.doc.Signatures;
import codelang.compiler.linkage.RunTimeLinks;
import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Symbol;
import codelang.compiler.resolve.Target;
import codelang.loader.bundled.Answer;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.BundledModules;
import codelang.loader.bundled.Particle;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Describes the classes of one program, whoever handles them, in one form. */
final class Contracts {
  private static final Set<String> RUNTIME_CLASSES = Set.of("Trace", "Log");
  private static final Set<String> HOSTING_CLASSES =
      Set.of("Offer", "Offered", "Own", "Module", "Organelle");
  private static final Set<String> ANSWERS_TO_REQUESTS = Set.of("Response", "Later");

  private static final Contract EXCEPTION =
      new Contract(
          AnswerUses.EXCEPTION,
          "Exception { source: String, message: String, innerException: any }",
          "The answer of a handler or a module that failed.",
          Map.of("source", "String", "message", "String", "innerException", "any"),
          Map.of());

  private final Snapshot snapshot;
  private final BundledModules bundled;

  Contracts(Snapshot snapshot, BundledModules bundled) {
    this.snapshot = snapshot;
    this.bundled = bundled;
  }

  BundledModule module(String name) {
    return bundled.get(name);
  }

  Optional<BundledModule> module(Target target) {
    return target instanceof Target.Native linked
        ? linked.link().contract(bundled)
        : Optional.ofNullable(snapshot.index().bundledModule(target)).map(bundled::get);
  }

  /** The classes that a target answers; none if it is a module that has no contract. */
  List<Contract> answeredBy(Target target) {
    if (target instanceof Target.Core) {
      return new TreeSet<>(CoreParticles.FIELDS.keySet()).stream().map(Contracts::core).toList();
    } else if (target instanceof Target.This || target instanceof Target.Base) {
      return snapshot.program().handlers().stream()
          .filter(
              handler -> !(target instanceof Target.Base base) || handler.level() == base.level())
          .map(this::of)
          .toList();
    }
    return module(target).stream()
        .flatMap(module -> module.particles().stream().map(particle -> of(module, particle)))
        .toList();
  }

  private List<BundledModule> linkedModules() {
    return snapshot.program().nativeLinks().stream()
        .flatMap(link -> module(new Target.Native(link)).stream())
        .toList();
  }

  /** The classes that linked modules push, or put inside their answers. */
  List<Contract> records() {
    return records(linkedModules());
  }

  private static List<Contract> records(List<BundledModule> modules) {
    return modules.stream()
        .flatMap(module -> module.records().stream())
        .map(built -> of(built.shape(), built.doc()))
        .toList();
  }

  /** The classes that the runtime and the linked modules make. */
  List<Contract> builtElsewhere() {
    return builtElsewhere(linkedModules());
  }

  private static List<Contract> builtElsewhere(List<BundledModule> modules) {
    var contracts = new ArrayList<>(List.of(EXCEPTION));
    contracts.addAll(records(modules));
    for (BundledModule module : modules) {
      for (Particle particle : module.particles()) {
        String doc = "The answer of `" + module.name() + "` to `" + particle.className() + "`.";
        particle.answer().ifPresent(answer -> contracts.add(of(answer, doc)));
      }
    }
    return contracts;
  }

  /** Whether something outside the program makes this class or acts on it. */
  boolean isKnownOutside(String className) {
    var inBodies = new RunTimeLinks(snapshot.program());
    var modules = new ArrayList<>(linkedModules());
    inBodies.possibleModules().forEach(name -> modules.add(bundled.get(name)));
    boolean serves = modules.stream().anyMatch(m -> m.name().equals("http_server"));
    boolean isAnswered =
        CoreParticles.FIELDS.containsKey(className)
            || modules.stream().anyMatch(module -> module.particle(className).isPresent());
    return RUNTIME_CLASSES.contains(className)
        || CoreParticles.FIELDS.keySet().stream()
            .map(CoreParticles::answerClass)
            .anyMatch(className::equals)
        || (inBodies.exist() && HOSTING_CLASSES.contains(className))
        || builtElsewhere(modules).stream().anyMatch(built -> built.className().equals(className))
        || (serves && ANSWERS_TO_REQUESTS.contains(className))
        || (isAnswered && handlers(className).findAny().isEmpty());
  }

  private Stream<Handler> handlers(String className) {
    return snapshot.program().handlers().stream().filter(h -> h.className().equals(className));
  }

  /** What is known of a class. The program's own handler comes before a module that pushes it. */
  List<Contract> of(Symbol.Particle particle) {
    String className = particle.className();
    Target module = particle.module();
    Stream<Contract> candidates =
        module != null
            ? answeredBy(module).stream()
            : Stream.concat(handlers(className).map(this::of), builtElsewhere().stream());
    return candidates.filter(contract -> contract.className().equals(className)).limit(2).toList();
  }

  Map<String, String> fields(Symbol.Particle particle) {
    var fields = new LinkedHashMap<String, String>();
    of(particle).forEach(contract -> fields.putAll(contract.fields()));
    return fields;
  }

  Map<String, String> answer(Symbol.Particle request) {
    return of(request).stream().findFirst().map(Contract::answer).orElse(Map.of());
  }

  private static Contract core(String className) {
    Set<String> read = CoreParticles.FIELDS.getOrDefault(className, Set.of());
    var fields = new LinkedHashMap<String, String>();
    read.forEach(field -> fields.put(field, "Array or String"));
    String type = className.equals("Linked") ? "Boolean" : "Number";
    String signature =
        Signatures.braced(className, read)
            + "\n-> "
            + CoreParticles.answerClass(className)
            + " { value: "
            + type
            + " }";
    return new Contract(
        className, signature, "Built into the language.", fields, Map.of("value", type));
  }

  private static Contract of(BundledModule module, Particle particle) {
    var fields = new LinkedHashMap<String, String>();
    particle.fields().forEach(field -> fields.put(field.name(), field.typeName()));
    String signature =
        Signatures.request(module, particle)
            + Signatures.answer(particle).map(answer -> "\n-> " + answer).orElse("");
    Map<String, String> answer = particle.answer().map(Contracts::parts).orElse(Map.of());
    return new Contract(particle.className(), signature, particle.doc(), fields, answer);
  }

  private static Contract of(Answer shape, String doc) {
    return new Contract(shape.className(), Signatures.shape(shape), doc, parts(shape), Map.of());
  }

  private static Map<String, String> parts(Answer shape) {
    var parts = new LinkedHashMap<String, String>();
    shape.parts().forEach(part -> parts.put(part.name(), Signatures.type(part.promise())));
    return parts;
  }

  private Contract of(Handler handler) {
    var fields = new LinkedHashMap<String, String>();
    for (Binding field : handler.fields()) {
      fields.put(
          field.field(),
          field.annotation() == null
              ? snapshot.types().of(field.variable())
              : field.annotation().span().text());
    }
    var signature = new LinkedHashSet<>(List.of(handler.span().text()));
    var answer = new LinkedHashMap<String, String>();
    for (Expr value : handler.returnedValues()) {
      if (!(value instanceof Expr.ObjectLiteral literal)) {
        continue;
      }
      var keys = new LinkedHashSet<String>();
      for (Expr.Entry entry : literal.entries()) {
        String key = entry.literalKey();
        if (key != null && !key.equals(Expr.CLASS_KEY)) {
          keys.add(key);
          answer.putIfAbsent(key, snapshot.types().of(entry.value()));
        }
      }
      String className = literal.literalClass();
      signature.add("-> " + Signatures.braced(className == null ? "Particle" : className, keys));
    }
    String doc = Comments.above(handler.span());
    return new Contract(handler.className(), String.join("\n", signature), doc, fields, answer);
  }
}
