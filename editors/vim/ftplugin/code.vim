" Settings and commands for Code. `let g:code_symbols = 0` turns off the typing of symbols.
if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal expandtab shiftwidth=4 softtabstop=4 suffixesadd=.code
let &l:comments = ':|'
let &l:commentstring = '| %s'
let &l:makeprg = escape(shellescape(code#compiler()), '%#|') . ' build'
let &l:errorformat = '%Eerror: %m,%Wwarning: %m,%Z %#--> %f:%l:%c,%-G%.%#'
command! -buffer -bar CodeFormat call code#format()

let b:undo_ftplugin = 'setlocal expandtab< shiftwidth< softtabstop< suffixesadd< comments<'
      \ . ' commentstring< makeprg< errorformat< | delcommand CodeFormat'

if get(g:, 'code_symbols', 1)
  augroup code_symbols
    autocmd! * <buffer>
    autocmd InsertCharPre <buffer> call code#complete_symbol()
  augroup END
  let b:undo_ftplugin .= ' | execute "autocmd! code_symbols * <buffer>"'
endif
