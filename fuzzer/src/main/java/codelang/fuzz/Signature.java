package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.ArrayList;

/**
 * A generated handler. Handlers call those before them freely, and the others only while a {@link
 * #FUEL} field counts down, so recursion ends.
 *
 * @param linked whether it stands in a linked file
 */
record Signature(int position, boolean linked, Type.Struct request, Type.Struct answer) {
  static final String FUEL = "fuel";

  /** Makes the fields visible in the handler's body, and gives the header that binds them. */
  String bindIn(Scope body, boolean fuelled) {
    var names = new ArrayList<String>();
    if (fuelled) {
      names.add(FUEL);
      body.see(new Place(FUEL, Scalar.WHOLE, false));
    }
    for (Type.Field parameter : request.fields()) {
      names.add(parameter.name());
      body.introduce(parameter.name(), parameter.type());
    }
    return request.className() + " { " + String.join(", ", names) + " } =>";
  }
}
