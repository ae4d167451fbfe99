package codelang.oracle;

import codelang.oracle.Value.Entry;
import codelang.oracle.Value.Num;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;

/**
 * One link of {@code timer}, for delays of no time at all, which fire in the order they were set.
 */
final class Timer implements Recipient {
  private final Pushes pushes;
  private final String alias;
  private int delays;

  Timer(Pushes pushes, String alias) {
    this.pushes = pushes;
    this.alias = alias;
  }

  @Override
  public Value answer(String className, Obj particle) {
    if (!(className.equals("Delay")
        && Operators.equal(particle.get("ms"), new Num(0))
        && particle.get("then") instanceof Obj then
        && then.get(Obj.CLASS) instanceof Str)) {
      throw new NoVerdict("only a Delay of 0 ms for a particle is modelled");
    }
    var id = new Num(++delays);
    pushes.add(new Pushes.Push(alias, then.with("_delay_id", id), true, answer -> {}));
    return Obj.particle("DelayResult", new Entry("value", id));
  }
}
