package codelang.oracle;

import static codelang.oracle.Value.Null.NULL;

import codelang.oracle.Value.Arr;
import codelang.oracle.Value.Bool;
import codelang.oracle.Value.Num;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;

/** The handlers that are built into the language. */
record Core(boolean inLibrary) implements Recipient {
  @Override
  public Value answer(String className, Obj particle) {
    return switch (className) {
      case "Length" -> length(particle.get("value"));
      case "Linked" -> BundledModule.result(className, new Bool(inLibrary));
      case "Timestamp", "TimezoneOffset" -> throw new NoVerdict("the program reads the clock");
      default -> NULL;
    };
  }

  private static Value length(Value value) {
    if (value instanceof Arr || value instanceof Str) {
      return BundledModule.result("Length", new Num(Parts.size(value)));
    }
    return Obj.exception(
        "core", "Length requires an array or string 'value', found " + value.describe());
  }
}
