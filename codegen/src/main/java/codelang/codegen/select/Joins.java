package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Register;
import codelang.codegen.low.Expr;
import codelang.codegen.low.Statement;
import codelang.codegen.type.Kinds;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;

/** Selects the joining of text. */
final class Joins {
  /** A join of more is one call of the runtime. */
  private static final int MOST_INLINE_PARTS = 32;

  private Joins() {}

  static void select(Selection out) {
    int count = out.instruction().operands().size();
    boolean startsWithString = out.type(0).isOnly(Kinds.STRING);
    boolean direct = out.isHottest() && startsWithString && count <= MOST_INLINE_PARTS;
    for (int i = 1; i < count; i++) {
      direct &= out.type(i).isOnly(Kinds.STRING) || out.type(i).isInteger();
    }
    Expr generic =
        call(
            startsWithString ? "code_rt_join_take" : "code_rt_join_any_take",
            out.boxed(0),
            out.arrayFrom(1),
            integer(count - 1));
    if (out.isHot()
        && count == 2
        && "".equals(out.instruction().text(0))
        && out.type(1).isInteger()) {
      out.result(Repr.BOXED, call("code_rt_numeral", out.whole(1)));
    } else if (!direct) {
      out.resultOrFailure(generic);
    } else if (count == 2 && out.type(1).isOnly(Kinds.CHAR)) {
      out.resultOrFailure(out.callWithOperands("code_rt_append_take"));
    } else if (count > 1
        && out.instruction().operand(count - 1) instanceof Register
        && out.type(count - 1).mayBe(Kinds.TEXT)) {
      Body body = out.body();
      Expr isPrepending =
          call(
              "CODE_RT_UNLIKELY",
              call("code_rt_is_prepending", out.boxed(0), out.boxed(count - 1)));
      body.add(
          new Statement.If(
              isPrepending,
              body.collect(() -> out.resultOrFailure(generic)),
              body.collect(() -> writeParts(out))));
    } else {
      writeParts(out);
    }
  }

  /** Makes room for all the parts at once, and then writes them without checks. */
  private static void writeParts(Selection out) {
    Expr writer = out.body().locals().scratch("CodeRtWriter", "writer");
    var room = new ArrayList<Expr>();
    var writes = new ArrayList<Expr>();
    for (int i = 1; i < out.instruction().operands().size(); i++) {
      if (out.instruction().operand(i) instanceof Constant.Text text) {
        Expr size = integer(text.value().getBytes(StandardCharsets.UTF_8).length);
        room.add(size);
        writes.add(
            call(
                "code_rt_put_bytes",
                writer.address(),
                new Expr.Text(text.value()),
                size,
                integer(text.length())));
      } else if (out.type(i).isInteger()) {
        room.add(name("CODE_RT_INTEGER_ROOM"));
        writes.add(call("code_rt_put_integer", writer.address(), out.whole(i)));
      } else {
        room.add(call("code_rt_string_room", out.boxed(i)));
        writes.add(call("code_rt_put_string", writer.address(), out.boxed(i)));
      }
    }
    out.assign(
        writer, call("code_rt_writer_open_take", out.boxed(0), Expr.chain("+", room, integer(0))));
    out.exitUnless(writer.dot("string"));
    writes.forEach(out::run);
    out.result(Repr.BOXED, call("code_rt_writer_close", writer));
  }
}
