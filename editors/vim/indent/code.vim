" Indents a new line of Code. Where a body may end is the author's choice, so that is kept.
if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

setlocal autoindent indentexpr=code#indent(v:lnum) indentkeys=0},0],0),!^F,o,O
let b:undo_indent = 'setlocal autoindent< indentexpr< indentkeys<'
