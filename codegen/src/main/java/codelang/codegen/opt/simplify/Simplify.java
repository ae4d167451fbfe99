package codelang.codegen.opt.simplify;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Instruction;
import codelang.codegen.opt.DeadCode;
import codelang.codegen.pass.FunctionContext;

/**
 * Replaces an operation by a narrower one where its operands allow, until no rule applies. Each
 * rule looks at one instruction, its operands' types and their definitions.
 *
 * <pre>
 * %2 = make_array[none] x%1
 * %3 = add array%0, %2        =>    %3 = push array%0, x%1
 * </pre>
 */
public final class Simplify {
  /** Only a rule that looks at another's result needs a further round. */
  private static final int MOST_ROUNDS = 3;

  private Simplify() {}

  public static void run(FunctionContext context) {
    for (int round = 0; round < MOST_ROUNDS && sweep(context); round++) {
      DeadCode.run(context);
    }
  }

  private static boolean sweep(FunctionContext context) {
    var at = new Cursor(context);
    boolean changed = false;
    for (Block block : context.function().blocks()) {
      for (Instruction instruction : block.instructions().toArray(new Instruction[0])) {
        changed |= rewrite(at.moveTo(block, instruction), instruction);
      }
    }
    if (at.hasDroppedExit()) {
      context.edgesChanged();
    } else if (changed) {
      context.instructionsChanged();
    }
    return changed;
  }

  /** The rules for each operation, in the order in which they are tried. */
  private static boolean rewrite(Cursor at, Instruction it) {
    return switch (it.op()) {
      case ADD ->
          TextRules.addToJoin(at, it)
              || SliceRules.splice(at, it)
              || ArrayRules.addToPush(it)
              || ArrayRules.addToPushes(at, it)
              || ArrayRules.prepend(at, it)
              || RecordRules.mergeToSets(at, it)
              || ArithmeticRules.addNegation(it);
      case JOIN ->
          TextRules.joinOne(at, it)
              || TextRules.flattenJoin(at, it)
              || TextRules.chooseLiteral(at, it)
              || SliceRules.spliceText(at, it);
      case EQUAL ->
          ArrayRules.compareWithEmpty(at, it)
              || ArrayRules.compareElement(at, it)
              || RecordRules.compareClass(it)
              || SliceRules.compareInPlace(at, it);
      case MATH -> ArithmeticRules.roundInteger(it) || ArithmeticRules.floorQuotient(it);
      case GUARD, IN_BOUNDS -> !it.hasExit() && Cursor.replace(it, it.operand(0));
      case SPLICE -> SliceRules.spliceElement(at, it);
      case SPLICE_ELEMENT -> SliceRules.markReplacement(it);
      case KEYS -> ArrayRules.countKeys(at, it);
      case CODE_POINTS -> ArrayRules.decodeCharacter(at, it);
      case KEY_AT, VALUE_AT -> ArrayRules.readPosition(it);
      case INDEX, REACH -> RecordRules.indexToField(it);
      case FIELD, DISPATCH -> RecordRules.lookPastAddedField(it);
      case OPEN -> RecordRules.readInsteadOfOpening(at, it);
      case SET -> RecordRules.addField(at, it);
      case SET_REPEATS -> RecordRules.repeatsNoKey(it.type(0)) && Cursor.replace(it, it.operand(0));
      case SLICE ->
          SliceRules.emptyUnused(at, it)
              || SliceRules.testAffix(at, it)
              || SliceViews.readInPlace(at, it);
      default -> false;
    };
  }
}
