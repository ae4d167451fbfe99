# How `code check` and `code format --check` scale with the size of the source, and how soon
# `code lsp` answers.
BENCH_SUITES += SourceTools LanguageServer
