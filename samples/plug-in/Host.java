import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.util.Map;

/** Calls the library through JNA. */
class Host {
  public interface Cart extends Library {
    Pointer code_module_dispatch_json(String particle);

    void code_module_free(Pointer answer);
  }

  public static void main(String[] arguments) {
    Cart cart = Native.load("cart", Cart.class, Map.of(Library.OPTION_STRING_ENCODING, "UTF-8"));
    Pointer answer =
        cart.code_module_dispatch_json(
            "{\"_class\": \"Total\", \"items\": [{\"price\": 2.5, \"count\": 3}]}");
    System.out.println("Java: " + answer.getString(0, "UTF-8"));
    cart.code_module_free(answer);
  }
}
