package codelang.codegen.emit;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Instruction;
import codelang.codegen.type.Kinds;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The C for joining text. */
final class Joins {
  private final Body out;
  private final Instruction instruction;

  Joins(Body out, Instruction instruction) {
    this.out = out;
    this.instruction = instruction;
  }

  void join() {
    boolean startsWithString = instruction.type(0).isOnly(Kinds.STRING);
    boolean direct = out.isHot() && startsWithString;
    for (int i = 1; i < instruction.operands().size(); i++) {
      direct &= instruction.type(i).isOnly(Kinds.STRING) || instruction.type(i).isInteger();
    }
    if (direct) {
      writeParts();
    } else {
      List<String> parts = out.boxedFrom(1);
      String function = startsWithString ? "code_rt_join_take" : "code_rt_join_any_take";
      out.resultOrFailure(C.call(function, out.boxed(0), C.values(parts), "" + parts.size()));
    }
  }

  /** Makes room for all the parts at once, and then writes them without checks. */
  private void writeParts() {
    String writer = out.scratch("CodeRtWriter", "writer");
    var room = new StringJoiner(" + ").setEmptyValue("0");
    var writes = new ArrayList<String>();
    for (int i = 1; i < instruction.operands().size(); i++) {
      if (instruction.operand(i) instanceof Constant.Text text) {
        String size = "" + C.utf8(text.value()).length;
        room.add(size);
        writes.add(
            C.call(
                "code_rt_put_bytes",
                "&" + writer,
                C.quote(text.value()),
                size,
                "" + text.length()));
      } else if (instruction.type(i).isInteger()) {
        room.add("CODE_RT_INTEGER_ROOM");
        writes.add(C.call("code_rt_put_integer", "&" + writer, out.operand(i, Repr.INTEGER)));
      } else {
        room.add(C.call("code_rt_string_room", out.boxed(i)));
        writes.add(C.call("code_rt_put_string", "&" + writer, out.boxed(i)));
      }
    }
    out.assign(writer, C.call("code_rt_writer_open_take", out.boxed(0), room.toString()));
    out.exitUnless(writer + ".string");
    writes.forEach(out::run);
    out.result(Repr.BOXED, C.call("code_rt_writer_close", writer));
  }
}
