autocmd BufNewFile,BufRead *.code setlocal filetype=code
