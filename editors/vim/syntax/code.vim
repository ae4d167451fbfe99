" The colours of Code, in both editions.
scriptencoding utf-8
if exists('b:current_syntax')
  finish
endif

syntax iskeyword @,48-57,_,192-255

syntax keyword codeStatement assert break continue emit get return to as
syntax keyword codeConditional if
syntax keyword codeRepeat loop over
syntax keyword codeLink link unlink
syntax keyword codeWordOperator and is not or
syntax keyword codeTarget base core this
syntax keyword codeConstant false null true
syntax keyword codeKind Any Array Boolean Null Number Object Particle String
" These are keywords only where they stand like this, and otherwise names.
syntax match codeStatement /\<\%(export\s\+\)\=let\ze\s\+\k/
syntax match codeStatement /\<type\ze\s\+\u\k*\s*=/
syntax match codeWordOperator /\%(\<\%(Array\|Object\)\s\+\)\@20<=of\>/
syntax match codeConstant /\.\@1<!\<length\>\%(\s*=\)\@!/

syntax match codeClass /\.\@1<!\<\u\k*/
syntax match codeHandler /^\u\k*\ze\s*\%({\|=>\)/
syntax match codeNumber /\<\d\+\%(\.\d*\)\=/
syntax match codeOperator /[-+*\/=<>≠≤≥∈∉∪…]/
syntax match codeComment /|.*\|\%^#!.*/ contains=codeTodo,@Spell
syntax keyword codeTodo TODO FIXME contained

syntax region codeString start=/"/ skip=/\\./ end=/"/ contains=codeEscape,codeBadEscape,codeSplice,@Spell
syntax match codeBadEscape /\\.\|\$/ contained
syntax match codeEscape /\\[nt"\\$]/ contained
syntax match codeSplice /\$\K\k*\%(\.\K\k*\)*/ contained

" A string may run over any number of lines.
syntax sync fromstart

highlight default link codeBadEscape Error
highlight default link codeClass Type
highlight default link codeComment Comment
highlight default link codeConditional Conditional
highlight default link codeConstant Constant
highlight default link codeEscape SpecialChar
highlight default link codeHandler Function
highlight default link codeKind Type
highlight default link codeLink Include
highlight default link codeNumber Number
highlight default link codeOperator Operator
highlight default link codeRepeat Repeat
highlight default link codeSplice Identifier
highlight default link codeStatement Statement
highlight default link codeString String
highlight default link codeTarget Special
highlight default link codeTodo Todo
highlight default link codeWordOperator Keyword

let b:current_syntax = 'code'
