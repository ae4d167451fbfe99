scriptencoding utf-8

" In an installation this file is share/vim/autoload/code.vim.
let s:own_compiler = fnamemodify(resolve(expand('<sfile>:p')), ':h:h:h:h') . '/bin/code'

let s:symbols = {'!=': '≠', '<=': '≤', '>=': '≥', '==': '=', '\in': '∈', '\notin': '∉', '\cup': '∪', '...': '…'}

" The compiler that came with these files is preferred, since `code` may well be VS Code.
function! code#compiler() abort
  return get(g:, 'code_compiler', executable(s:own_compiler) ? s:own_compiler : 'code')
endfunction

function! s:is_text(line, column) abort
  return !empty(filter(synstack(a:line, a:column), 'synIDattr(v:val, "name") =~# "String\\|Comment"'))
endfunction

" If the character being typed ends the spelling of a symbol, types that symbol over it.
function! code#complete_symbol() abort
  let typed = strpart(getline('.'), 0, col('.') - 1) . v:char
  for [spelling, symbol] in items(s:symbols)
    if typed[-len(spelling):] ==# spelling && !s:is_text(line('.'), col('.') - 1)
      let v:char = ''
      call feedkeys(repeat("\<BS>", len(spelling) - 1) . symbol, 'in')
    endif
  endfor
endfunction

" Lays the buffer out. Text that does not parse stays as it is.
function! code#format() abort
  " Vim would mix standard error into the text, and Java writes notices there even on success.
  let log = tempname()
  let command = shellescape(code#compiler()) . ' format - 2>' . shellescape(log)
  let formatted = systemlist(command, getline(1, '$') + [''])
  let errors = readfile(log)
  call delete(log)
  if v:shell_error
    echohl ErrorMsg | echo join(errors, "\n") | echohl None
  elseif formatted !=# getline(1, '$')
    let view = winsaveview()
    call setline(1, formatted)
    silent call deletebufline('%', len(formatted) + 1, '$')
    call winrestview(view)
  endif
endfunction

" A line without its strings, its comment, and the brackets that close in it.
function! s:skeleton(line) abort
  let text = substitute(getline(a:line), '"\%([^"\\]\|\\.\)*"\||.*', '', 'g')
  let brackets = '[[({][^][(){}]*[])}]'
  while text =~# brackets
    let text = substitute(text, brackets, '', 'g')
  endwhile
  return trim(text)
endfunction

function! code#indent(line) abort
  let above = prevnonblank(a:line - 1)
  if getline(a:line) =~# '^\s*[])}]'
    call cursor(a:line, 1)
    let opener = searchpair('[[({]', '', '[])}]', 'bnW', 's:is_text(line("."), col("."))')
    return opener > 0 ? indent(opener) : -1
  endif
  let code = s:skeleton(above)
  if code =~# '\%(=>\|[[({]\)$\|^if\>[^,]*$\|^loop\%(\s.*\<over\>[^,]*\)\=$'
    return indent(above) + shiftwidth()
  endif
  let leaves = code =~# '^\%(return\|break\|continue\)\>' && getline(a:line) !~# '\S'
  return leaves ? max([0, indent(above) - shiftwidth()]) : -1
endfunction
