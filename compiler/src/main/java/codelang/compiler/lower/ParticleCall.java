package codelang.compiler.lower;

import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Native;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import codelang.loader.bundled.Answer;
import codelang.loader.bundled.Field;
import codelang.loader.bundled.Particle;
import codelang.loader.bundled.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A direct call of a bundled particle, typed by its contract. */
final class ParticleCall {
  private final Builder out;
  private final Particle contract;
  private final int link;
  private final Literal sent;

  ParticleCall(Builder out, Particle contract, int link, Literal sent) {
    this.out = out;
    this.contract = contract;
    this.link = link;
    this.sent = sent;
  }

  /** Gives the answer on success, and hands the Exception to {@code onFailure}. */
  Value lower(Consumer<Register> onFailure) {
    var fields = new ArrayList<Value>();
    for (Field field : contract.fields()) {
      fields.add(sent.field(field.name(), Constant.Simple.ABSENT));
    }
    Answer answer = contract.answer().orElse(null);
    var names = new ArrayList<String>();
    var promises = new ArrayList<Native.Promise>();
    if (answer == null) {
      promises.add(new Native.Plain(Type.ANY));
    } else {
      for (Answer.Part part : answer.parts()) {
        names.add(part.name());
        promises.add(promise(part.promise()));
      }
    }
    var callee =
        new Native(
            contract.symbol(),
            contract.pure() ? -1 : link,
            contract.fields().stream().map(Field::name).toList().indexOf(Arrivals.THEN),
            promises);
    List<Register> results = out.call(Op.NATIVE, callee, fields, promises.size(), onFailure);
    return answer == null
        ? results.get(0)
        : Literal.of(Shape.particle(answer.className(), names), results).make(out);
  }

  private Native.Promise promise(Promise promise) {
    if (promise instanceof Promise.Whole whole) {
      return new Native.Plain(
          Type.of(Numbers.integers((double) whole.least(), (double) whole.most())));
    } else if (promise instanceof Promise.ArrayOf array) {
      return array.element() == Promise.Kind.ANY
          ? new Native.Plain(Type.of(Kinds.ARRAY))
          : new Native.ArrayOf(promise(array.element()), array.isBytes());
    } else if (promise instanceof Promise.Either either) {
      return new Native.Either(promise(either.first()), promise(either.second()));
    } else if (promise instanceof Promise.TypeOf like) {
      return new Native.Like(operand(like.field()));
    } else if (promise instanceof Promise.ValuesOf values) {
      return new Native.ValueOf(operand(values.field()));
    } else if (promise instanceof Promise.ReadLike setting) {
      return new Native.Setting(operand(setting.field()));
    }
    return new Native.Plain(
        switch ((Promise.Kind) promise) {
          case ANY -> Type.ANY;
          case NULL -> Type.NULL;
          case BOOLEAN -> Type.BOOLEAN;
          case NUMBER -> Type.of(Kinds.NUMBER);
          case FINITE -> Type.of(Numbers.FINITE.withoutNegativeZero());
          case STRING -> Type.STRING;
          case OBJECT -> Type.of(Kinds.OBJECT);
        });
  }

  private int operand(String field) {
    int index = 0;
    while (!contract.fields().get(index).name().equals(field)) {
      index++;
    }
    return index;
  }
}
