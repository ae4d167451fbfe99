package codelang.fuzz;

/** Writes an emit to a module: by its alias or, if the batch allows, by a link made on the spot. */
record ModuleEmits(Draft draft, Scope scope) {
  /** {@code binding} is what follows {@code get}. */
  void write(String particle, String module, String binding) {
    Dice dice = draft.dice;
    boolean links =
        draft.setting.runTimeLinks() != Setting.RunTimeLinks.NONE
            && scope.isBody()
            && !module.equals("core")
            && dice.percent(40);
    if (!links) {
      draft.line("emit " + particle + " to " + module + " get " + binding);
      return;
    }
    String address = draft.name("m");
    draft.line("link " + path(module) + " as " + address);
    String target = address;
    if (dice.percent(25)) {
      target = draft.name("m");
      draft.line(target + " = " + dice.word(address, "[" + address + "][0]"));
    }
    draft.line("emit " + particle + " to " + target + " get " + binding);
    if (dice.percent(70)) {
      draft.line("unlink " + address);
      if (scope.handler().isPresent() && dice.percent(15)) {
        String stale = "emit " + particle + " to " + target;
        draft.block("if " + new Expressions(draft, scope).rarely(), () -> draft.line(stale));
      }
    }
  }

  private String path(String module) {
    Dice dice = draft.dice;
    if (draft.setting.runTimeLinks() == Setting.RunTimeLinks.COMPUTED && dice.percent(50)) {
      return "[\"" + module + "\"][0]";
    }
    String digit = new Expressions(draft, scope).of(Type.Scalar.INDEX, 0);
    return dice.word("\"%s\"", "\"%s.so\"", "\"lib\" + " + digit + " + \"/%s.so\"")
        .formatted(module);
  }
}
