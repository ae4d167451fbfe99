package codelang.compiler.linkage;

import codelang.codegen.emit.C;
import codelang.codegen.emit.Templates;
import codelang.loader.bundled.Answer;
import codelang.loader.bundled.DeclaredContract;
import codelang.loader.bundled.Field;
import codelang.loader.bundled.Particle;
import codelang.loader.bundled.Promise;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A C module's contract as the tables of the runtime's {@code declared.h}. Every string is C
 * already.
 *
 * @param row the number of its link
 * @param symbol its {@code CodeRtModule}
 */
record ContractUnit(int row, String name, String symbol, List<ParticleRow> particles) {
  /** The runtime's files that such a unit calls. */
  static final List<String> RUNTIME =
      List.of("modules/framework/declared.c", "modules/framework/dispatch.c");

  record ParticleRow(
      String name, String symbol, List<FieldRow> fields, String answer, List<PartRow> parts) {}

  record FieldRow(String name, Field.Presence presence, String type, String fallback) {}

  record PartRow(String name, PromiseRow promise, String expected) {}

  record PromiseRow(
      String kind,
      long least,
      long most,
      @Nullable PromiseRow first,
      @Nullable PromiseRow second) {}

  static ContractUnit of(int row, DeclaredContract contract) {
    List<ParticleRow> particles =
        contract.ofLink(row).particles().stream().map(it -> particle(it, contract)).toList();
    return new ContractUnit(
        row, C.quote(contract.module().name()), "code_rt_contract" + row, particles);
  }

  LinkPlan.Unit render() {
    var templates = new Templates(ContractUnit.class, "contract.stg");
    return new LinkPlan.Unit("contract" + row, templates.of("unit", this).render());
  }

  private static ParticleRow particle(Particle particle, DeclaredContract contract) {
    List<FieldRow> fields =
        particle.fields().stream()
            .map(
                field ->
                    new FieldRow(
                        C.quote(field.name()),
                        field.presence(),
                        contract.typeOf(particle, field),
                        fallback(field.defaultText())))
            .toList();
    return new ParticleRow(
        C.quote(particle.className()),
        particle.symbol(),
        fields,
        particle.answer().map(answer -> C.quote(answer.className())).orElse("NULL"),
        particle.answer().map(Answer::parts).orElse(List.of()).stream()
            .map(
                part ->
                    new PartRow(
                        C.quote(part.name()),
                        promise(part.promise()),
                        C.quote(words(part.promise()))))
            .toList());
  }

  /** Returns the members of a {@code CodeValue}. */
  private static String fallback(String literal) {
    if (literal.startsWith("\"")) {
      return ".tag = CODE_STR, .str = " + C.quote(literal.substring(1, literal.length() - 1));
    }
    return switch (literal) {
      case "", "null" -> ".tag = CODE_NULL";
      case "true", "false" -> ".tag = CODE_BOOL, .boolean = " + literal;
      default -> ".tag = CODE_NUMBER, .number = " + literal;
    };
  }

  private static PromiseRow promise(Promise promise) {
    if (promise instanceof Promise.Whole whole) {
      return new PromiseRow("WHOLE", whole.least(), whole.most(), null, null);
    } else if (promise instanceof Promise.ArrayOf array) {
      return new PromiseRow("ARRAY_OF", 0, 0, promise(array.element()), null);
    } else if (promise instanceof Promise.Either either) {
      return new PromiseRow("EITHER", 0, 0, promise(either.first()), promise(either.second()));
    }
    return new PromiseRow(((Promise.Kind) promise).name(), 0, 0, null, null);
  }

  /** Returns a promise as a contract could spell it. */
  private static String words(Promise promise) {
    if (promise instanceof Promise.Whole whole) {
      return "WHOLE(" + whole.least() + ", " + whole.most() + ")";
    } else if (promise instanceof Promise.ArrayOf array) {
      return array.isBytes() ? "BYTES" : "ARRAY_OF(" + words(array.element()) + ")";
    } else if (promise instanceof Promise.Either either) {
      return "EITHER(" + words(either.first()) + ", " + words(either.second()) + ")";
    }
    return ((Promise.Kind) promise).name();
  }
}
